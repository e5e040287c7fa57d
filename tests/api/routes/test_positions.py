"""Tests games under house rules and from a position, and the routes that lead to them."""

import random

import pytest

from app.rules import options_to_json
from app.rules.records import read_record, verify
from tests.study.review.test_analysis import analysis_of
from tests.support.admins import operate
from tests.support.diagrams import BARE_KINGS, position
from tests.support.matches import Match, ok, refusal
from tests.support.rule_sets import random_options

START = position(
    BARE_KINGS | {"a2": "p"}, white={"hand": [10]}, black={"hand": [3, 7]}, discards=[1], turn="black"
)
TEXT = "4k3/8/8/8/8/8/p7/4K3 b d4b1 0/0 - - 10/3,7 1"


def check(server, **body):
    return server.http.post("/api/positions/check", json=body)


def test_a_view_follows_the_games_rules(server):
    match = Match.start(
        server, options={"saving": 5, "prices": {"Q": 1, "P": 1}, "card_one_moves_only": False}
    )
    match.play("pass")
    view = match.view("white")
    first_three = {"unlimited_supply": False, "drop_counts_as_move": False, "optional_drop_on_four": False}
    assert view["options"] == first_three | {"saving": 5, "prices": {"Q": 1}}
    assert (view["rules"]["saving"], view["rules"]["prices"]["Q"], view["rules"]["prices"]["R"]) == (5, 1, 5)
    assert "buy:Q" in view["legal"] and "start" not in view


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (
            {"options": {"saving": 3.0}},
            "invalid_request",
            "options.saving: must be a whole number from 1 to 9",
        ),
        ({"options": {"savings": 3}}, "invalid_request", "options.savings"),
        ({"edition": 2}, "invalid_request", "edition"),
        ({"position": {}}, "invalid_position", "exactly the keys"),
        ({"position": position({"e1": "K"})}, "invalid_position", "black has no king"),
    ],
)
def test_bad_rules_and_positions_make_no_game(server, body, code, cause):
    answer = server.http.post("/api/games", json=body)
    assert refusal(answer) == (422, code) and cause in answer.json()["error"]["message"]


def test_a_game_from_a_position_is_like_any_other(start_server, database_url):
    server = start_server(database_url=database_url)
    options = options_to_json(random_options(1))
    match = Match.start(server, position=START, options=options)
    assert [event["type"] for event in match.events()] == ["start", "turn"]
    match.play_randomly(random.Random(0), 14)
    server.restart()
    view = match.view()
    assert view["start"] == START and "hand" not in view["position"]["white"]
    assert refusal(match.get("white", "position", turn=2)) == (409, "game_running")
    ok(match.post("white", "resign"))

    record = ok(match.get(None, "record"))
    assert (record["format"], record["options"], record["position"]) == (2, options, START)
    for path in ("record", "record.txt"):
        content = match.get(None, path).content
        assert verify(read_record(content)).proven
        assert ok(server.http.post("/api/replays", content=content))["stored"] == "same"
    moved = record | {"position": START | {"traitor": START["traitor"] | {"value": 2}}}
    assert "position" in ok(server.http.post("/api/replays?partial=true", json=moved))["differences"]
    history = ok(match.get(None, "history"))
    assert (history["actions"], history["view"]["start"], history["view"]["actor"]) == (0, START, "black")
    assert history["view"]["position"]["black"]["hand"] == [3, 7]

    assert (
        ok(match.get(None, "position", turn=2)).items()
        >= {"text": TEXT, "options": options, "dealt": 0}.items()
    )
    assert refusal(match.get(None, "position", turn=1)) == (422, "invalid_request")
    shown = operate(database_url, "show", match.id)
    assert TEXT in shown and "The stored state equals the replayed log." in shown
    turns = analysis_of(match)["turns"]
    assert [(turn["turn"], turn["actions"] > 0) for turn in turns[:2]] == [(0, False), (2, True)]

    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    rematch = Match(server, match.view()["rematch"]["id"], {}).view()
    assert (rematch["start"], rematch["options"], rematch["actor"]) == (START, view["options"], "black")


def test_both_have_a_turn_before_the_clocks_start_when_black_begins(server):
    match = Match.start(server, position=START, clock={"initial": 60})
    match.play("pass save pass")
    assert match.view()["can_abort"] and "running" not in match.view()["clock"]
    match.play("pass save pass")
    view = match.view()
    assert "can_abort" not in view and view["clock"]["running"] == "black"


def test_a_repeated_create_with_another_position_is_refused(server):
    body = {"token": "a-position-is-a-setting", "position": START}
    assert ok(server.http.post("/api/games", json=body)) == ok(server.http.post("/api/games", json=body))
    assert refusal(server.http.post("/api/games", json=body | {"position": position()})) == (409, "id_reused")


def test_a_position_is_checked_as_json_or_text(server):
    checked = {"options": {}, "options_text": "", "position": START, "text": TEXT, "problems": []}
    assert ok(check(server, position=START)) == ok(check(server, position=TEXT)) == checked
    half_made = ok(check(server, position="8/8/8/8/8/8/8/8 w d4b1 0/0 - - -/- -"))
    assert [each["params"] for each in half_made["problems"]] == [{"color": "white"}, {"color": "black"}]
    assert half_made["position"]["board"] == {}
    unreadable = ok(check(server, position="\x00" * 9))
    assert "position" not in unreadable and unreadable["problems"][0]["code"] == "malformed"


def test_rules_are_checked_for_a_win_in_the_first_turn(server):
    assert "first_turn_win" not in ok(check(server))
    answer = ok(check(server, options="traitor start E1"))
    assert (answer["options"], answer["first_turn_win"]) == (
        {"traitor_start": "e1"},
        {"winner": "black", "at_once": False},
    )
    assert refusal(check(server, options="saving=10")) == (422, "invalid_request")


def test_an_unfinished_typed_game_can_be_played_on(server):
    answer = ok(server.http.post("/api/replays/position?turn=3", content="1. P@e2 save draw\n2. P@e7 save"))
    match = Match.start(server, position=answer["position"], options=answer["options"])
    assert answer["dealt"] == 3 and "e2e3" in match.view("white")["legal"]
