"""Follows a game from its invitation to its record, over HTTP and the socket."""

import hashlib
import hmac
import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rules import CHANCE, apply, new_game, to_position
from tests.support.diagrams import position
from tests.support.matches import COLORS, Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until


def holds_null(value):
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(holds_null, children))


def test_a_game_needs_no_settings_and_starts_when_the_friend_joins(each_server):
    created = each_server.http.post("/api/games")
    assert created.status_code == 201
    seat = created.json()
    assert seat["url"] == f"{each_server.url}/g/{seat['id']}"
    match = Match(each_server, seat["id"], {seat["color"]: seat["token"]})
    with match.socket(seat["color"]) as creator:
        assert creator.view["status"] == "waiting"
        assert refusal(match.attempt(seat["color"], "e1e2")) == (409, "not_started")
        match.join()
        creator.next("diff")
        assert creator.view == match.view(seat["color"])
    assert set(match.tokens) == set(COLORS)
    assert (creator.view["status"], creator.view["actor"], creator.view["version"]) == ("playing", "white", 1)
    assert [event["type"] for event in creator.events] == ["start", "draw", "draw", "turn"]


def test_the_view_of_a_first_turn(each_server):
    match = Match.invite(each_server, entropy="x7")
    match.script("card:7 card:2")
    match.join(entropy="q2")
    match.play("P@e2")
    view = match.view("white")
    assert view["position"] == {
        "board": {"e1": "K", "e2": "P", "e8": "k"},
        "traitor": {"at": "d4", "owner": "black", "value": 1},
        "white": {"money": 1, "reserve": {}, "captured": {}, "hand_size": 1, "hand": [7]},
        "black": {"money": 2, "reserve": {"P": 1}, "captured": {}, "hand_size": 1},
        "discards": [],
        "deck_size": 38,
        "turn": "white",
    }
    assert view["players"] == {"white": {"name": "Fox"}, "black": {"name": "Owl"}}
    assert (view["you"], view["decision"], view["legal"]) == (
        "white",
        "trade",
        ["buy:P", "flip", "pass", "save"],
    )
    assert view["hints"]["blocked"]["buy:Q"] == {
        "reason": "too_expensive",
        "params": {"price": 8, "money": 1},
    }
    assert view["fairness"]["entropy"] == {"white": "x7", "black": "q2"}
    assert "seed" not in view["fairness"]
    assert not {"legal", "hints"} & {*match.view("black"), *match.view()}


def test_patches_and_events_add_up_to_what_get_returns_through_a_whole_game(each_server):
    match = each_server.match(clock={"initial": 3600, "increment": 5})
    sockets = {color: match.socket(color) for color in (*COLORS, None)}
    rng = random.Random(1)
    for _ in range(150):
        if not (actor := sockets[None].view.get("actor")):
            break
        answer = sockets[actor].act(rng.choice(sockets[actor].view["legal"]))
        assert (answer["type"], answer["version"]) == ("ack", sockets[actor].view["version"])
        for color, socket in sockets.items():
            socket.catch_up()
            assert socket.view == match.view(color)
            assert not holds_null(socket.view)
            assert [event["n"] for event in socket.events] == list(range(1, len(socket.events) + 1))
    for color, socket in sockets.items():
        assert "result" in socket.view or socket.events == match.events(color)
        socket.close()


def test_the_record_replays_and_its_chance_follows_from_the_committed_seed(each_server):
    commitment = ok(each_server.http.post("/api/seeds"))["commitment"]
    match = Match.invite(each_server, commitment=commitment, entropy="x7")
    match.join(entropy="q2")
    assert refusal(match.get(None, "record")) == (409, "game_running")
    match.play_randomly(random.Random(2), 80)
    match.post("black", "resign")
    record = ok(match.get(None, "record"))
    seed = bytes.fromhex(record["fairness"]["seed"])
    assert hashlib.sha256(seed).hexdigest() == commitment == record["fairness"]["commitment"]
    state, count = new_game(), 0
    for action in record["actions"]:
        if state.actor == CHANCE:
            number = int(hmac.new(seed, f"x7:q2:{count}".encode(), "sha256").hexdigest(), 16)
            deck = sorted([*range(1, 11)] * 4)
            for card in (*state.hands[0], *state.hands[1], *state.discards):
                deck.remove(card)
            assert action in (f"die:{number % 6 + 1}", f"card:{deck[number % len(deck)]}")
            count += 1
        state = apply(state, action)
    final = match.view()["position"]
    assert (final["board"], final["white"]["hand"]) == (to_position(state)["board"], list(state.hands[0]))
    assert count > 2


def test_capturing_the_last_king_ends_the_game(each_server):
    match = each_server.match(position({"e1": "K", "e8": "k", "a8": "R"}, black={"hand": [9]}))
    match.play("a8e8")
    view = match.view()
    assert (view["status"], view["result"]) == ("over", {"winner": "white", "reason": "king_captured"})
    assert view["position"]["black"]["hand"] == [9]
    assert not {"actor", "decision", "legal"} & set(match.view("white"))
    assert refusal(match.attempt("white", "save")) == (409, "game_over")


def test_each_refusal_has_its_code_and_changes_nothing(each_server):
    match = each_server.match()
    match.tokens["stranger"] = secrets.token_urlsafe(24)
    before = match.view("white")
    assert refusal(match.attempt(None, "e1e2")) == (401, "no_seat")
    assert refusal(match.attempt("stranger", "e1e2")) == (403, "bad_token")
    assert refusal(match.get("stranger")) == (403, "bad_token")
    assert refusal(match.attempt("black", "e8e7")) == (409, "not_your_turn")
    assert refusal(match.attempt("white", "e1e2", version=0)) == (409, "stale_version")
    assert refusal(match.post(None, "join")) == (409, "game_full")
    assert refusal(match.post("white", "actions", action="e1e2")) == (422, "invalid_request")
    error = match.attempt("white", "P@e4").json()["error"]
    assert (error["code"], error["reason"]) == ("illegal_action", "wrong_drop_rank")
    assert error["params"] == {"piece": "P", "ranks": [2]}
    assert match.view("white") == before


@pytest.mark.parametrize("game_id", ["nothinghere1", "%00", "ä" * 300])
def test_an_unknown_game_is_not_found(each_server, game_id):
    match = Match(each_server, game_id, {"white": "t" * 22})
    assert refusal(match.get(None)) == refusal(match.post("white", "resign")) == (404, "not_found")


def test_a_create_a_join_and_a_resignation_can_be_repeated(each_server):
    commitment = ok(each_server.http.post("/api/seeds"))["commitment"]
    create = {"token": secrets.token_urlsafe(24), "commitment": commitment}
    first = ok(each_server.http.post("/api/games", json=create))
    match = Match(each_server, first["id"], {first["color"]: first["token"]})
    assert ok(match.post(None, "join", token=first["token"])) == first
    assert match.view()["status"] == "waiting"
    token = secrets.token_urlsafe(24)
    assert ok(match.post(None, "join", token=token)) == ok(match.post(None, "join", token=token))
    assert (
        ok(match.post(first["color"], "resign")) == ok(match.post(first["color"], "resign")) == {"version": 2}
    )
    assert ok(each_server.http.post("/api/games", json=create)) == first


def test_a_commitment_serves_one_game(each_server):
    body = {"commitment": ok(each_server.http.post("/api/seeds"))["commitment"]}
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: each_server.http.post("/api/games", json=body), range(6)))
    assert sorted(answer.status_code for answer in answers) == [201] + [422] * 5


@pytest.mark.parametrize("connected", [False, True])
def test_an_accepted_id_is_looked_up_before_anything_else(each_server, connected):
    match = each_server.match()
    socket = match.socket("white") if connected else None
    assert refusal(match.attempt("white", "e1e5", id="a")) == (422, "illegal_action")
    assert ok(match.attempt("white", "e1e2", id="a")) == {"version": 2}
    assert refusal(match.attempt("white", "save", id="a")) == (409, "id_reused")
    match.play("save pass")
    assert ok(match.attempt("black", "e8e7", id="a")) == {"version": 5}
    ok(match.post("black", "resign"))
    assert ok(match.attempt("white", "e1e2", id="a", version=1)) == {"version": 2}
    assert match.view()["version"] == 6
    if socket:
        socket.close()


def test_of_those_who_join_at_once_one_gets_the_seat(each_server):
    match = Match.invite(each_server)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda number: match.post(None, "join", name=f"Guest {number}"), range(8)))
    winners = [number for number, answer in enumerate(answers) if answer.is_success]
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "game_full")] * 7
    assert match.view()["players"]["black"]["name"] == f"Guest {winners[0]}"


def test_of_racing_actions_one_counts(each_server):
    match = each_server.match()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda file: match.attempt("white", f"P@{file}2", version=1), "abcdefgh"))
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "stale_version")] * 7
    assert len(match.view()["position"]["board"]) == 3


def test_older_events_come_in_pages(each_server):
    match = each_server.match()
    match.play("P@e2 save pass P@e7 save pass")
    everything = match.events()
    assert ok(match.get(None, "events", before=8, limit=5))["events"] == everything[2:7]
    assert ok(match.get(None, "events", before=10**30, limit=2))["events"] == everything[-2:]


def test_games_are_listed_by_id(each_server):
    waiting, running = Match.invite(each_server, clock={"days": 3}), each_server.match()
    listed = ok(each_server.http.get("/api/games", params={"ids": f"{waiting.id},{running.id},gone,\0"}))[
        "games"
    ]
    assert {game["id"]: game.get("actor") for game in listed} == {waiting.id: None, running.id: "white"}


def test_a_game_leaves_memory_with_its_last_socket(each_server):
    match = each_server.match()
    with match.socket():
        assert match.id in ok(each_server.http.get("/api/staged/rooms"))
    wait_until(lambda: match.id not in ok(each_server.http.get("/api/staged/rooms")))


def test_each_card_says_what_it_would_do_now(each_server):
    def previews(hand, **details):
        match = each_server.match(position(white={"hand": hand, "money": 15}, **details))
        match.play("pass pass")
        return match.view("white")["hints"]["cards"]

    assert previews([2, 5, 7]) == {"2": {"idle": True}, "5": {"traitor": 2}, "7": {"money": 4}}
    assert previews([8, 9, 10]) == {
        "8": {"idle": True},
        "9": {"decision": "die"},
        "10": {"decision": "shift"},
    }
    assert previews([5], traitor=("d4", "white", 10)) == {"5": {"idle": True}}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": "x" * 41}, "name"),
        ({"clock": {"initial": -1}}, "clock"),
        ({"colour": "white"}, "colour"),
        ({"rated": True}, "rated"),
    ],
)
def test_a_refusal_names_the_field(server, body, field):
    error = Player.create(server).post("/api/games", **body).json()["error"]
    assert (error["code"], error["field"].partition(".")[0]) == ("invalid_request", field)
