"""Tests a position's text, its possible problems, and starts that are decided at once."""

import pytest

from app.rules import (
    InvalidPosition,
    Options,
    from_position,
    new_game,
    position_from_text,
    position_text,
    to_position,
)
from app.rules.positions.first_turn import first_turn_win
from app.rules.positions.json_form import check_position
from tests.support.diagrams import BARE_KINGS, position, state_of
from tests.support.sample_games import sample_states


def found(problems):
    return [(problem["code"], *problem["params"].values()) for problem in problems]


def test_the_text_of_a_position():
    given = position(
        BARE_KINGS | {"e2": "P"},
        white={"reserve": "NN"},
        black={"money": 2, "reserve": "P", "captured": "Q", "hand": [2, 10]},
        discards=[7],
        turn="black",
    )
    assert position_text(given) == "4k3/8/8/8/8/8/4P3/4K3 b d4b1 0/2 N2p q -/2,10 7"
    assert position_from_text(" 4k3/8/8/8/8/8/4P3/4K3_B_D4B1_0/2_NpN_q_-/2,10_7\n") == given


def test_every_position_comes_back_from_its_text():
    for given in map(to_position, sample_states()[::10]):
        assert position_from_text(position_text(given)) == given


def test_each_unreadable_part_of_a_text_is_named():
    with pytest.raises(InvalidPosition) as refused:
        position_from_text("4k4/8/8/8/8/8/8/4K3 x d4b1 1/2 Z - -/- -")
    assert [problem["params"]["field"] for problem in refused.value.problems] == ["board", "turn", "reserves"]


def test_all_problems_are_found_at_once_and_the_position_is_still_written():
    given = position(
        {"a1": "p", "e1": "K", "d1": "Q"}, white={"reserve": "QQ", "hand": [7] * 4}, discards=[7]
    )
    written, problems = check_position(given, Options())
    assert written == given
    assert found(problems) == [
        ("pawn_on_edge", "a1"),
        ("too_many_pieces", "white", "Q", 3, 2),
        ("hand_too_large", "white", 4, 3),
        ("no_king", "black"),
        ("too_many_cards", 7, 5, 4),
    ]
    assert len(check_position(given, Options(unlimited_supply=True))[1]) == 4
    assert found(check_position(position(discards=[*range(1, 11)] * 4), Options())[1]) == [("empty_deck",)]


def test_a_malformed_part_hides_no_other_problem_and_makes_up_none():
    given = position({"e1": "K"}, white={"money": 20}) | {"traitor": None}
    written, problems = check_position(given, Options())
    assert written is None
    assert [each[:2] for each in found(problems)] == [
        ("malformed", "traitor"),
        ("out_of_range", "white.money"),
        ("no_king", "black"),
    ]
    with pytest.raises(InvalidPosition) as refused:
        from_position([])
    assert len(refused.value.problems) == 1


def test_only_a_traitor_beside_whites_king_wins_a_first_turn_from_the_set_up():
    points = [file + rank for file in "abcdefg" for rank in "1234567"]
    wins = {point: win for point in points if (win := first_turn_win(new_game(Options(traitor_start=point))))}
    assert wins == {point: {"winner": "black", "at_once": False} for point in ("d1", "e1")}


def test_whoever_begins_takes_a_last_king_first():
    board = BARE_KINGS | {"a8": "R", "a1": "r"}
    assert first_turn_win(state_of(board, turn="black")) == {"winner": "black", "at_once": True}
    assert first_turn_win(state_of(board | {"h5": "K"}, turn="black")) == {
        "winner": "white",
        "at_once": False,
    }
