"""Luck and play, told apart."""

from statistics import fmean

import pytest

from app.computer.analysis import Point, Swing, play_in, review_start, review_turn, turning_points
from app.rules import new_game
from tests.support.diagrams import state_of


def point_of(state, actions):
    return review_turn(state, 10, actions.split())[1]


def test_the_deal_is_turn_0_and_the_better_card_is_luck():
    (state, good), (_, bad) = (
        review_start(new_game(), deal) for deal in (["card:10", "card:8"], ["card:8", "card:10"])
    )
    assert (good.turn, good.actions, state.decision) == (0, 2, "move")
    assert good.luck > 0 > bad.luck
    assert good.chance - good.luck == pytest.approx(bad.chance - bad.luck, abs=0.01)


def test_luck_is_nothing_on_average():
    state = state_of(white={"hand": [2, 3, 4]}, black={"hand": [7]})
    rest = {1: " pass", 4: " pass", 5: " discard:7"}
    lucks = [point_of(state, f"pass save roll die:{face}{rest.get(face, '')}").luck for face in range(1, 7)]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0 > min(lucks)


def test_a_roll_that_saves_the_king_is_luck():
    state = state_of({"h1": "K", "a1": "r", "b2": "r", "e8": "k", "h5": "Q", "g5": "Q", "f7": "p"})
    assert point_of(state, "h1h2 save roll die:1 h2h3").luck > 0.1
    assert point_of(state, "h1h2 save roll die:3").luck < 0


def test_a_mate_counts_for_less_against_a_card_that_escapes_it():
    board = {"a1": "K", "a6": "R", "b7": "R", "h8": "k"}
    bare, armed = (point_of(state_of(board, black={"hand": [card]}), "a6a8 save pass") for card in (7, 1))
    assert bare.chance > 0.9
    assert armed.chance < bare.chance - 0.05


def test_a_hung_queen_is_play():
    state = state_of({"g1": "K", "d1": "Q", "g8": "k", "e6": "p", "a8": "q"})
    sound, blunder = (point_of(state, f"{move} save pass") for move in ("d1d2", "d1d5"))
    assert blunder.luck == 0
    assert play_in([sound, blunder])[1] < -0.15


def test_an_unfinished_turn_has_no_point():
    assert review_turn(state_of(), 10, ["e1e2"]) is None


def test_turning_points_name_their_cause():
    points = [Point(0, 2, 0.5, 0), Point(1, 5, 0.55, 0.05), Point(2, 9, 0.8, 0.25), Point(3, 12, 0.3, 0)]
    assert turning_points(points) == [Swing(2, "luck", 0.25), Swing(3, "play", -0.5)]
