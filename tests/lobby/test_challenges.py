"""The terms on which a game is offered: `public`, `rated` and `opponent`."""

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
    assert "settings_differ" in ok(fox.post("/api/games", opponent=elk.id, color="white", token="t" * 22))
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
