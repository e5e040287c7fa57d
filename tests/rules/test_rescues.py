"""Holds the rescues of a last king against a search through all actions."""

import pytest

from app.rules import CHANCE, WHITE, Options, apply
from app.rules.rescues import rescues_of
from app.rules.threats import last_king_is_open
from tests.rules.test_properties import random_game
from tests.support.diagrams import after, state_of
from tests.support.rule_sets import random_options

BY_TRAITOR = {"e4": "K", "e8": "k"}
BY_ROOK = {"a1": "K", "a2": "P", "b2": "P", "h1": "r", "e8": "k"}


def saved_by(before, action):
    """Tries every way to finish the action's effect, and leaves none out as hopeless."""
    color, state = before.turn, apply(before, action)
    if state.winner is not None:
        return True
    if state.turn != color or state.actor == CHANCE or state.decision in ("trade", "gamble"):
        return not last_king_is_open(state, color)
    outcomes = (saved_by(state, each) for each in state.legal)
    return any(outcomes) if state.actor == color else all(outcomes)


@pytest.mark.parametrize(
    ("board", "white", "answers", "actions", "faces"),
    [
        (BY_TRAITOR, {"reserve": "N"}, ["flee"], [], [1, 6]),
        (
            BY_TRAITOR,
            {"money": 1, "hand": [5, 7, 10]},
            ["flee", "flip", "card"],
            ["play:10", "play:5", "flip"],
            [1, 6],
        ),
        (BY_ROOK, {}, [], [], []),
        (BY_ROOK, {"reserve": "N"}, ["block"], [], [1, 4]),
        (BY_ROOK, {"money": 3, "hand": [4]}, ["card"], ["buy:B", "buy:N", "play:4"], []),
        (BY_ROOK, {"hand": [8]}, ["card"], ["play:8"], []),
        (BY_ROOK | {"a7": "p"}, {"hand": [8]}, [], [], []),
        (BY_ROOK | {"h5": "R", "a7": "P"}, {"captured": "K"}, ["capture"], [], []),
        (BY_ROOK | {"a7": "P"}, {}, ["second_king"], [], [1]),
        (BY_ROOK | {"f6": "N"}, {}, ["win"], [], []),
        (BY_ROOK | {"h8": "K"}, {"hand": [8]}, [], [], []),
    ],
)
def test_only_answers_that_exist_are_named(board, white, answers, actions, faces):
    assert rescues_of(state_of(board, white=white), WHITE) == {
        "answers": answers,
        "actions": actions,
        "faces": faces,
    }


def test_a_step_that_is_over_offers_nothing():
    state = state_of(BY_TRAITOR, white={"money": 1, "hand": [10]})
    assert rescues_of(after(state, "pass"), WHITE)["answers"] == ["flip", "card"]
    assert rescues_of(after(state, "pass save"), WHITE)["answers"] == ["card"]
    assert rescues_of(after(state, "pass save play:10"), WHITE)["answers"] == ["flee", "shift"]


@pytest.mark.parametrize("options", [Options(), *map(random_options, range(3))])
def test_the_rescues_are_those_of_a_full_search(options):
    found = set()
    for seed in range(12):
        for state, _ in random_game(seed, options, 300):
            if state.actor != state.turn or not last_king_is_open(state, state.turn):
                continue
            rescues = rescues_of(state, state.turn)
            found.update(rescues["answers"])
            if state.decision == "gamble":
                cards = [each for each in state.legal if each.startswith("play:") and saved_by(state, each)]
                faces = [face for face in range(1, 7) if saved_by(apply(state, "roll"), f"die:{face}")]
                assert (rescues["actions"], rescues["faces"]) == (cards, faces)
            elif state.decision != "trade":
                on_board = set(rescues["answers"]) - {"flip", "card"}
                assert bool(on_board) == any(saved_by(state, each) for each in state.legal)
    assert found >= {"flee", "capture", "block", "card"}
