"""Tests that the analysis tells luck from play, and finds the mistakes."""

from statistics import fmean

import pytest

from app.computer.analysis import MISTAKE, Point, Swing, loss_of_answer, play_in, review_turn, turning_points
from app.rules import BLACK, WHITE, new_game, replay
from tests.support.diagrams import after, state_of

# White's queen can take Black's for nothing.
QUEENS = {"g1": "K", "d1": "Q", "g8": "k", "e6": "p", "a4": "q"}


def review_of(state, actions):
    return review_turn(state, state.turn_number, 10, actions.split())[1]


def point_of(state, actions):
    return review_of(state, actions).point


def test_the_deal_is_turn_0_and_each_card_is_its_players_luck():
    state, review = review_turn(new_game(), 0, 0, ["card:10", "card:8", "e1e2"])
    assert (review.point.turn, review.point.actions, state.decision) == (0, 2, "move")
    assert review.point.luck == pytest.approx(review.luck[WHITE] - review.luck[BLACK])
    lucks = [review_turn(new_game(), 0, 0, [f"card:{n}", "card:8"])[1].luck[WHITE] for n in range(1, 11)]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0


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


def test_a_missed_queen_is_play_and_a_mistake():
    sound, blunder = (review_of(state_of(QUEENS), f"{move} save roll die:3") for move in ("d1a4", "d1d2"))
    assert play_in([sound.point._replace(luck=0), blunder.point._replace(luck=0)])[1] < -0.15
    assert [each for each in sound.mistakes if each.at == 10] == []
    mistake = blunder.mistakes[0]
    assert mistake[:5] == (1, WHITE, 10, ("d1d2",), ("d1a4",))
    assert blunder.error[WHITE]["move"] >= mistake.gain > 0.15
    assert not any(blunder.error[BLACK].values())


def test_the_better_move_comes_with_the_flip_that_it_needs():
    state = state_of(
        {"e4": "K", "d1": "Q", "g8": "k", "h5": "q"}, white={"money": 9}, traitor=("d4", "black", 4)
    )
    mistake = review_of(state, "d1d2").mistakes[0]
    assert mistake.better == ("d1h5",)
    assert "flip" in mistake.then


def test_a_decision_is_not_judged_by_the_other_hand():
    board = {"a1": "K", "a6": "R", "b7": "R", "h8": "k"}
    bare, armed = (review_of(state_of(board, black={"hand": [card]}), "b7b2 pass pass") for card in (7, 1))
    assert (bare.mistakes, bare.error) == (armed.mistakes, armed.error)
    assert bare.error[WHITE]["move"] > 0


def test_a_mistake_after_a_roll_is_found_where_it_was_made():
    state = state_of({"h1": "K", "a1": "r", "b2": "r", "e8": "k", "h5": "Q", "g5": "Q", "f7": "p"})
    mistake = review_of(state, "h1h2 save roll die:1 pass").mistakes[-1]
    assert (mistake.at, mistake.played) == (14, ("pass",))
    assert mistake.better[0] in after(state, "h1h2 save roll die:1").legal


def test_a_bad_answer_in_the_other_players_turn_is_ones_own_mistake():
    board = {"a1": "K", "e1": "R", "e8": "k", "e7": "b", "a7": "p", "a8": "q", "a2": "P"}
    review = review_of(state_of(board, white={"hand": [8]}), "pass save play:8 withdraw:a8")
    assert review.error[BLACK]["gamble"] > 0


def test_an_unfinished_turn_has_its_mistakes_but_no_point():
    review = review_of(state_of(QUEENS), "d1d2")
    assert (review.point, len(review.mistakes)) == (None, 1)


def test_a_new_answer_is_measured_against_the_solution():
    solution, other = (list(replay(state_of(QUEENS), [move])) for move in ("d1a4", "g1h1"))
    assert loss_of_answer(solution, "d1a4") == 0
    assert loss_of_answer(other, "d1a4") > MISTAKE


def test_turning_points_name_their_cause():
    points = [Point(0, 2, 0.5, 0), Point(1, 5, 0.55, 0.05), Point(2, 9, 0.8, 0.25), Point(3, 12, 0.3, 0)]
    assert turning_points(points) == [Swing(2, "luck", 0.25), Swing(3, "play", -0.5)]
