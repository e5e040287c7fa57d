"""Tests one decision of a record, as its player sees it."""

import pytest

from app.games.model.refusal import Refusal
from app.rules.records import Record
from app.study.exercise import exercise_of
from app.study.variation import Variation
from tests.support.diagrams import position

START = position(
    {"e1": "K", "a7": "P", "h6": "k", "c3": "N"}, white={"money": 5, "hand": [2]}, black={"hand": [7]}
)


def exercise(before, answer):
    return exercise_of(Variation.of(Record(tuple(before.split()), position=START)), answer.split())[0]


def test_the_question_shows_one_hand_and_what_led_to_it():
    question = exercise("e1e2 save roll die:1", "")
    view = question["view"]
    assert (view["you"], view["decision"], question["complete"]) == ("white", "extra_move", False)
    assert (view["position"]["white"]["hand"], view["position"]["black"].get("hand")) == ([2], None)
    assert "e2e3" in view["legal"]
    assert "undo" not in view["hints"]
    assert question["events"][-1]["type"] == "roll"


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        ("", "e1e2"),
        ("", "a7a8 promote:Q"),
        ("pass", "buy:P buy:N pass"),
        ("pass", "save"),
        ("pass save", "roll"),
        ("pass save", "play:2 c3b5 b5d6"),
        ("pass save roll die:5", "discard:7"),
    ],
)
def test_an_answer_is_one_whole_choice(before, answer):
    *begun, _ = answer.split()
    unfinished, finished = exercise(before, " ".join(begun)), exercise(before, answer)
    assert (unfinished["complete"], finished["complete"]) == (False, True)
    assert unfinished["view"]["hints"].get("undo", False) == bool(begun)
    assert "legal" not in finished["view"]
    with pytest.raises(Refusal, match="the answer is complete"):
        exercise(before, f"{answer} pass")


def test_an_illegal_answer_gets_its_reason():
    with pytest.raises(Refusal) as refused:
        exercise("pass", "buy:Q")
    assert (refused.value.code, refused.value.details["reason"]) == ("illegal_action", "too_expensive")
