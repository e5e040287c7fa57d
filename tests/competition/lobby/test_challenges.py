"""Tests the terms on which a game is offered: `public`, `rated` and `opponent`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rules import new_game, to_position
from tests.support.matches import ok, refusal
from tests.support.players import Player

CLOCK = {"initial": 600, "increment": 10}


def test_each_of_the_three_needs_a_key_to_create_and_to_join(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    for terms in ({"public": True}, {"rated": True, "clock": CLOCK}, {"opponent": owl.id}):
        assert refusal(server.http.post("/api/games", json=terms)) == (401, "no_key")
        match = fox.invite(**terms)
        assert refusal(match.post(None, "join")) == (401, "no_key")
        assert refusal(fox.post(f"/api/games/{match.id}/join")) == (409, "own_game")
        assert owl.join(match).view()["status"] == "playing"
    ok(server.http.post("/api/games", json={"public": False, "rated": False}))


@pytest.mark.parametrize(
    ("terms", "named"),
    [
        ({"clock": None}, "a clock"),
        ({"clock": {"initial": 59, "increment": 10}}, "at least 60 s on the clock"),
        ({"color": "white"}, "a random colour"),
        ({"options": {"saving": 4}}, "the standard rules"),
        ({"position": to_position(new_game())}, "the standard start"),
    ],
)
def test_a_rated_game_is_a_standard_one(server, terms, named):
    answer = Player.create(server).post("/api/games", **{"rated": True, "clock": CLOCK} | terms)
    assert refusal(answer) == (422, "invalid_request")
    assert answer.json()["error"]["message"] == f"rated: a rated game needs {named}"


def test_a_challenge_waits_for_its_player_alone(each_server):
    fox, owl, elk = (Player.create(each_server, name) for name in ("Fox", "Owl", "Elk"))
    assert refusal(fox.post("/api/games", opponent=fox.id)) == (409, "own_game")
    assert refusal(fox.post("/api/games", opponent="nobody")) == (404, "not_found")
    assert refusal(fox.post("/api/games", opponent=owl.id, computer=1)) == (422, "invalid_request")
    with owl.follow("me") as follower:
        match = fox.invite(opponent=owl.id, token="t" * 22)
        assert follower.receive()["topic"] == "me"
    assert refusal(fox.post("/api/games", opponent=elk.id, color="white", token="t" * 22)) == (
        409,
        "id_reused",
    )
    ok(owl.request("PATCH", "/api/me", json={"name": "Barn owl"}))
    (row,) = owl.games()
    assert (row["id"], row["waiting"], "you" in row) == (match.id, True, False)
    assert match.view()["opponent"] == row["opponent"] == {"id": owl.id, "name": "Barn owl"}
    for stranger in (elk, fox):
        assert refusal(stranger.post(f"/api/games/{match.id}/decline")) == (403, "not_invited")
    assert refusal(elk.post(f"/api/games/{match.id}/join")) == (403, "not_invited")
    assert elk.games() == []
    view = owl.join(match).view()
    assert (view["players"]["black"]["id"], "opponent" in view) == (owl.id, False)
    assert refusal(owl.post(f"/api/games/{match.id}/decline")) == (409, "game_running")


def test_declining_aborts_the_game_and_can_be_repeated(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    match = fox.invite(opponent=owl.id)
    assert refusal(match.post(None, "decline")) == (401, "no_key")
    assert ok(owl.post(f"/api/games/{match.id}/decline")) == ok(owl.post(f"/api/games/{match.id}/decline"))
    view = match.view()
    assert (view["result"], view["declined"]) == ({"reason": "aborted"}, True)
    assert refusal(owl.post(f"/api/games/{match.id}/join")) == (409, "game_over")
    assert not any("waiting" in row for row in owl.games())


def test_a_rematch_is_as_rated_as_its_game_and_never_listed(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    for terms in ({"rated": True}, {}):
        match = fox.play(owl, clock=CLOCK, public=True, **terms)
        ok(match.post("white", "resign"))
        for color in ("white", "black"):
            ok(match.post(color, "rematch", answer="offer"))
        rematch = ok(fox.get(f"/api/games/{match.view()['rematch']['id']}"))
        assert {name: rematch[name] for name in ("rated", "public") if name in rematch} == terms
        assert rematch["id"] not in fox.get("/api/lobby").text


def test_a_challenge_that_waits_already_is_not_made_again(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    with ThreadPoolExecutor(4) as pool:
        (first,) = set(pool.map(lambda _: fox.invite(opponent=owl.id, clock=CLOCK).id, range(4)))
    assert [row["id"] for row in owl.games()] == [first]
    assert fox.invite(opponent=owl.id, clock={"days": 1}).id != first
    assert owl.invite(opponent=fox.id, clock=CLOCK).id != first
    ok(owl.post(f"/api/games/{first}/join"))
    assert fox.invite(opponent=owl.id, clock=CLOCK).id != first


def test_one_player_cannot_be_challenged_without_end(start_server):
    server = start_server(env={"GAMBLE_CHESS_RATE_LIMITS": "on"})
    fox, owl, elk = (Player.create(server, name) for name in ("Fox", "Owl", "Elk"))
    for _ in range(10):
        ok(owl.post(f"/api/games/{fox.invite(opponent=owl.id).id}/decline"))
    assert refusal(fox.post("/api/games", opponent=owl.id)) == (429, "rate_limited")
    fox.invite(opponent=elk.id)


def test_a_create_is_still_a_repeat_after_its_player_has_a_new_name(server):
    fox, token = Player.create(server), "r" * 22
    first = fox.invite(name="Fox", token=token)
    ok(fox.request("PATCH", "/api/me", json={"name": "Vixen"}))
    assert fox.invite(name="Fox", token=token).id == first.id
    assert refusal(fox.post("/api/lobby/match", token=token)) == (409, "id_reused")
