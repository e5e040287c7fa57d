"""Tests trying a mistake again, and playing on from the answer."""

import asyncio

import pytest

from app.rules.records import Record
from app.study.review.retrying import grade_of, graded, try_again
from tests.study.review.test_analysis import analysis_of, missed_queen
from tests.support.diagrams import position
from tests.support.matches import Match, ok, refusal


def answer(match, at, actions=""):
    return match.post(None, f"analysis/mistakes/{at}/answer", actions=actions.split())


def played_on(server, reply):
    match = Match.start(server, **reply["play_on"]["game"])
    match.play(" ".join(reply["play_on"]["actions"]))
    return match.view()


def test_an_answer_is_judged_and_can_be_played_on(each_server):
    match = missed_queen(each_server)
    gain = analysis_of(match)["mistakes"][0]["gain"]
    question = ok(answer(match, 0))
    assert (question["view"]["you"], question["view"]["players"]["black"]["name"]) == ("white", "Owl")
    assert "hand" not in question["view"]["position"]["black"]
    assert question.keys() == {"view", "events", "complete"}

    assert ok(answer(match, 0, "d1d2"))["verdict"] == {"grade": "same", "loss": gain}
    assert ok(answer(match, 0, "d1d5"))["verdict"]["grade"] == "bad"
    solved = ok(answer(match, 0, "d1a4"))
    assert solved["verdict"] == {"grade": "best", "loss": 0}
    view = played_on(each_server, solved)
    assert (view["position"]["board"]["a4"], view["decision"]) == ("Q", "trade")
    assert view["players"]["black"]["computer"] >= 3

    assert refusal(answer(match, 0, "d1e3")) == (422, "illegal_action")
    assert refusal(answer(match, 0, "d1a4 save")) == (422, "invalid_request")
    assert refusal(answer(match, 99)) == (404, "not_found")


def test_an_answer_after_a_roll_is_played_on_from_the_next_turn(server):
    board = {"h1": "K", "a1": "r", "b2": "r", "e8": "k", "h5": "Q", "g5": "Q", "f7": "p"}
    match = Match.start(server, position=position(board))
    match.script("die:1")
    match.play("h1h2 save roll pass b2h2")
    mistake = analysis_of(match)["mistakes"][-1]
    assert ok(answer(match, mistake["at"]))["view"]["decision"] == "extra_move"
    way = ok(answer(match, mistake["at"], "h2h3"))["play_on"]
    start = way["game"]["position"]
    assert (start["turn"], start["board"]["h3"], way["game"]["color"], way["actions"]) == (
        "black",
        "K",
        "white",
        [],
    )


def test_a_missed_win_is_found_and_leaves_nothing_to_play_on(server):
    match = Match.start(server, position=position({"e1": "K", "e2": "k", "a8": "q"}))
    match.play("pass save pass e2e1")
    assert analysis_of(match)["mistakes"][0]["better"] == ["e1e2"]
    reply = ok(answer(match, 0, "e1e2"))
    assert (reply["view"]["result"]["winner"], "play_on" in reply) == ("white", False)


def verdict_with_knight_card(moves):
    """The solution takes the knight to g5, and the game took it to d4."""
    board = {"b1": "K", "g1": "N", "e8": "k", "a7": "r"}
    record = Record(("pass", "save"), position=position(board, white={"hand": [2]}))
    better, played = ["play:2", "g1f3", "f3g5"], ["play:2", "g1f3", "f3d4"]
    mistake = {"at": 2, "player": "white", "better": better, "played": played, "gain": 0.3}
    answer = ["play:2", *moves.split()]
    reply = asyncio.run(graded(try_again(record, mistake, answer), mistake, answer, asyncio.to_thread))
    return reply["verdict"]


def test_answers_with_the_same_end_get_the_same_verdict():
    assert verdict_with_knight_card("g1h3 h3g5") == {"grade": "best", "loss": 0}
    assert verdict_with_knight_card("g1e2 e2d4") == {"grade": "same", "loss": 0.3}
    assert verdict_with_knight_card("g1e2 e2f4") == verdict_with_knight_card("g1h3 h3f4")
    assert verdict_with_knight_card("g1f3 f3g1") == verdict_with_knight_card("pass")


@pytest.mark.parametrize(
    ("loss", "in_the_game", "grade"),
    [
        (0.005, 0.3, "best"),
        (0.04, 0.3, "good"),
        (0.04, 0.06, "bad"),
        (0.2, 0.3, "better"),
        (0.28, 0.3, "bad"),
    ],
)
def test_a_good_answer_makes_up_for_most_of_the_mistake(loss, in_the_game, grade):
    assert grade_of(loss, in_the_game) == grade
