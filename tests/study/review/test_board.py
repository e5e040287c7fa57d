"""Tests the analysis board's route, the progress of a player, and what decided a game."""

import json
from functools import reduce

import pytest
from sqlalchemy import create_engine, text

from app.computer.analysis import Mistake, Point
from app.rules import BLACK, WHITE, apply, from_position
from app.rules.referee import answer
from app.study.review.report import decided
from tests.study.review.test_analysis import analysis_of, missed_queen
from tests.support.diagrams import position
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until

HANGING_QUEEN = position(
    {"g1": "K", "d1": "Q", "g8": "k", "e6": "p", "a4": "q"}, white={"hand": [7]}, black={"hand": [2]}
)


def ask(server, **body):
    return server.http.post("/api/analysis", json=body)


def searched(server, **body):
    return wait_until(lambda: (answer := ask(server, **body)).status_code != 503 and ok(answer))


def test_the_three_best_ways_are_legal_in_order_and_blind_to_the_other_hand(server):
    line = searched(server, position=HANGING_QUEEN)
    best, view = line["best"], line["view"]
    assert (len(best), best[0]["actions"][0], view["actor"]) == (3, "d1a4", "white")
    assert (
        best[0]["chance"] > 0.7
        and line["chance"] > 0.7
        and best[0]["chance"] >= best[1]["chance"] >= best[2]["chance"]
    )
    assert [view["position"][color]["hand"] for color in ("white", "black")] == [[7], [2]]
    for way in best:
        assert reduce(apply, way["actions"], from_position(HANGING_QUEEN)).actor != WHITE
    other_hand = HANGING_QUEEN | {"black": HANGING_QUEEN["black"] | {"hand": [9]}}
    assert searched(server, position=other_hand)["best"] == best


@pytest.mark.parametrize(
    "actions", ["", "card:7 card:2", "card:7 card:2 P@e2 save roll", "card:1 card:1 pass save draw"]
)
def test_a_line_leads_where_the_referee_says(server, actions):
    request = {"rules": 1, "options": {"saving": 4}, "actions": actions.split()}
    line, told = searched(server, **request), answer(json.dumps(request))
    assert [line["view"][name] for name in ("actor", "decision", "legal")] == [
        told[name] for name in ("actor", "decision", "legal")
    ]
    assert line["view"]["position"]["white"]["money"] == told["position"]["white"]["money"]
    assert ("best" in line, "outcomes" in line) == (told["actor"] != "chance", told["actor"] == "chance")
    if "outcomes" in line:
        assert sum(each["odds"] for each in line["outcomes"]) == pytest.approx(1, abs=0.001)
        assert all(0 < each["chance"] < 1 for each in line["outcomes"])


def test_without_a_search_it_tells_the_events_and_how_the_turn_began(server):
    actions = ["d1d2", "save", "roll", "die:3", "a4a5"]
    line = ok(ask(server, position=HANGING_QUEEN, actions=actions, since=3, search=False))
    assert not {"chance", "best"} & line.keys()
    assert [event["type"] for event in line["events"]] == ["roll", "money", "turn", "move"]
    again = ok(ask(server, position=line["turn"]["text"], actions=line["turn"]["actions"], search=False))
    assert (line["turn"]["actions"], again["view"]["position"]) == (["a4a5"], line["view"]["position"])
    won = searched(server, position=position({"e1": "K", "e2": "R", "e8": "k"}), actions=["e2e8"])
    assert (won["chance"], won["view"]["result"]["winner"], "best" in won) == (1, "white", False)


def test_bad_input_is_refused_and_a_long_game_is_not(server):
    illegal = ask(server, actions=["card:7", "card:2", "e1e3"])
    assert (*refusal(illegal), illegal.json()["error"]["index"]) == (422, "illegal_action", 2)
    assert refusal(ask(server, position="8/8")) == (422, "invalid_position")
    for body in ({"options": {"saving": 99}}, {"rules": 7}, {"game": server.match().id}):
        assert refusal(ask(server, **body)) == (422, "invalid_request")
    assert (
        ok(ask(server, actions=["card:1", "card:2", *["pass"] * 3000], search=False))["view"]["turn_number"]
        == 1001
    )


def test_a_mistake_has_its_reason_and_a_rescue_by_the_die_its_odds(server):
    mistake = analysis_of(missed_queen(server))["mistakes"][0]
    assert mistake["reason"] == {"code": "captures_free", "params": {"piece": "Q", "square": "a4"}}

    match = Match.start(server, position=position({"e4": "K", "d1": "Q", "g8": "k"}))
    match.script("die:6")
    match.play("pass save roll")
    ok(match.post("black", "resign"))
    gamble = analysis_of(match)["turns"][1]["gamble"]
    rescue = {"outcome": "die:6", "like": ["die:1", "die:6"], "odds": 0.333, "for_the_king": True}
    assert gamble == {"player": "white", "at": 3, **rescue}


@pytest.mark.parametrize(
    ("chances", "lucks", "errors", "expected"),
    [
        # Black's first blunder was given back, so the second decided.
        ([0.5, 0.5, 0.8, 0.5, 0.7, 0.9], {}, {2: 0.3, 4: 0.2}, {"cause": "play", "turn": 4}),
        ([0.5, 0.3, 0.3, 0.9, 1], {3: 0.6}, {4: 0.1}, {"cause": "luck", "turn": 3}),
        ([0.5, 0.45, 0.52, 0.6, 0.68], {3: 0.02}, {4: 0.06}, {"cause": "play", "turn": 2, "gradual": True}),
        ([0.5, 0.4, 0.3], {}, {}, {"cause": "result", "turn": 2}),
    ],
)
def test_what_decided_a_game_is_what_was_never_undone(chances, lucks, errors, expected):
    points = [Point(turn, 0, chance, lucks.get(turn, 0)) for turn, chance in enumerate(chances)]
    mistakes = [Mistake(turn, BLACK, 0, (), (), (), gain, None) for turn, gain in errors.items()]
    assert decided(points, mistakes, WHITE) == expected


def careless_game(fox, owl):
    """Fox leaves a queen to be captured, and resigns in turn 7."""
    match = fox.play(owl, position=HANGING_QUEEN)
    match.play(
        "g1h1 save pass  a4d1 save pass  h1h2 save pass  g8h8 save pass  h2h3 save pass  h8g8 save pass"
    )
    ok(match.post("white", "resign"))
    return match


def test_a_player_s_games_are_analysed_by_themselves_and_summed_up(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    assert ok(fox.get("/api/me/progress")) == {"games": [], "waiting": 0}
    match = careless_game(fox, owl)
    fox.play(owl).resign_after_a_turn_each("white")
    progress = wait_until(lambda: not (each := ok(fox.get("/api/me/progress")))["waiting"] and each)
    (game,) = progress["games"]
    white = ok(match.get(None, "analysis"))["players"]["white"]
    assert (game["id"], game["error_by_step"]) == (match.id, white["error_by_step"])
    assert sum(game["error_by_step"].values()) == pytest.approx(white["error_per_turn"], abs=0.001)
    assert game["error_by_step"]["move"] > 0.05 and progress["commonest"]["kind"] == "pieces"
    assert refusal(each_server.http.get("/api/me/progress"))[0] == 401


@pytest.mark.parametrize("kind", ["king", "attack", "pieces", "traitor", "purchase", "card"])
def test_every_kind_of_mistake_has_puzzles(server, kind):
    assert 20 < len(ok(server.http.get("/api/puzzles", params={"kind": kind}))["puzzles"]) < 100


def test_an_analysis_without_reasons_is_read_as_it_is_and_made_anew_on_request(start_server, tmp_path):
    url = f"sqlite:///{tmp_path / 'old.db'}"
    match = missed_queen(start_server(database_url=url))
    fresh = analysis_of(match)
    old = json.loads(json.dumps(fresh))
    for player in old["players"].values():
        del player["error_by_step"]
    engine = create_engine(url)
    with engine.begin() as connection:
        connection.execute(text("UPDATE analyses SET content = :content"), {"content": json.dumps(old)})
    engine.dispose()
    assert ok(match.get(None, "analysis")) == old
    assert analysis_of(match) == fresh
