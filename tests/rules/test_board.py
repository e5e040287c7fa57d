"""Tests moves, drops, the traitor, promotion and the end of a game."""

import pytest

from app.rules import BLACK, CHANCE, WHITE, new_game, to_position
from tests.support.diagrams import after, board_of, position, state_of


def targets(state, prefix):
    return {action.removeprefix(prefix) for action in state.legal if action.startswith(prefix)}


def test_the_set_up_and_the_opening_draws():
    state = new_game()
    assert (state.actor, state.decision) == (CHANCE, "card")
    state = after(state, "card:7 card:2")
    assert to_position(state) == position(
        """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
        """,
        white={"money": 1, "reserve": "P", "hand": [7]},
        black={"money": 2, "reserve": "P", "hand": [2]},
        traitor=("d4", "black", 1),
    )
    assert (state.actor, state.decision) == (WHITE, "move")


def test_there_is_no_castling_double_step_en_passant_or_check():
    state = state_of("""
        . . . r k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . p P .
        . . . . . . . .
        . . . . . . . .
        P . . . . . . .
        . . . . K . . R
    """)
    assert targets(state, "a2") == {"a3"}
    assert targets(state, "g5") == {"g6"}
    assert targets(state, "e1") == {"d1", "d2", "e2", "f2", "f1"}


@pytest.mark.parametrize(
    ("kind", "white", "black"),
    [
        ("P", "2", "7"),
        ("N", "123", "876"),
        ("B", "12", "87"),
        ("R", "1", "8"),
        ("Q", "1", "8"),
        ("K", "12", "87"),
    ],
)
def test_a_piece_drops_on_the_empty_squares_of_its_ranks(kind, white, black):
    for turn, ranks in (("white", white), ("black", black)):
        state = state_of(turn=turn, **{turn: {"reserve": kind}})
        assert targets(state, f"{kind}@") == {file + rank for file in "abcdefgh" for rank in ranks} - {
            "e1",
            "e8",
        }


AROUND_THE_TRAITOR = """
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . k q . . .
    . . . R . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . K . . .
"""


def test_the_traitor_steps_or_captures_for_its_owner_and_stays_where_it_captures():
    state = state_of(AROUND_THE_TRAITOR, traitor=("d4", "white", 1))
    assert targets(state, "T") == {"c4", "e4", "d3", "d5", "xd5", "xe5"}
    taken = to_position(after(state, "Txe5"))
    assert (taken["traitor"]["at"], taken["black"]["captured"]) == ("d4", {"Q": 1})
    assert after(state, "Txd5").winner == WHITE


def test_the_opponents_traitor_blocks_nothing_and_cannot_be_used():
    state = state_of(AROUND_THE_TRAITOR)
    assert not targets(state, "T")
    assert "d4h4" in state.legal


@pytest.mark.parametrize(("point", "steps"), [("a1", {"a2", "b1"}), ("g7", {"f7", "g6"})])
def test_there_are_no_points_on_the_edge(point, steps):
    assert targets(state_of(traitor=(point, "white", 1)), "T") == steps


ABOUT_TO_PROMOTE = """
    . . . r . k . .
    . . . . P . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . K . . .
"""
ALL_OFFICERS = "NNNNBBBBRRRRQQK"


def test_promotion_is_compulsory_uses_the_supply_first_and_returns_the_pawn():
    state = after(
        state_of(ABOUT_TO_PROMOTE, white={"money": 1, "reserve": "Q", "captured": "P" * 15}), "e7e8"
    )
    assert (state.decision, to_position(state)["board"]["e8"]) == ("promote", "P")
    assert state.legal == ("promote:B", "promote:K", "promote:N", "promote:Q", "promote:R")
    state = after(state, "promote:Q")
    assert (to_position(state)["board"]["e8"], to_position(state)["white"]["reserve"]) == ("Q", {"Q": 1})
    assert "buy:P" in state.legal


def test_promotion_uses_the_reserve_when_the_supply_has_none():
    state = after(state_of(ABOUT_TO_PROMOTE, white={"reserve": "Q", "captured": "QK"}), "e7d8")
    assert "promote:K" not in state.legal
    assert to_position(after(state, "promote:Q"))["white"]["reserve"] == {}


def test_with_nothing_to_promote_to_a_pawn_may_only_take_the_last_king():
    state = state_of(ABOUT_TO_PROMOTE, white={"captured": ALL_OFFICERS})
    assert targets(state, "e7") == {"f8"}
    with_second_king = state_of(board_of(ABOUT_TO_PROMOTE) | {"a8": "k"}, white={"captured": ALL_OFFICERS})
    assert targets(with_second_king, "e7") == set()


def test_an_unlimited_supply_never_runs_out_and_spares_the_reserve():
    white = {"money": 19, "reserve": "Q", "captured": ALL_OFFICERS}
    state = after(
        state_of(ABOUT_TO_PROMOTE, white=white, house_rule="unlimited_supply"), "e7e8 promote:Q buy:Q"
    )
    assert to_position(state)["white"]["reserve"] == {"Q": 2}


def test_a_pawn_that_wins_stays_a_pawn_and_a_king_in_reserve_does_not_help():
    state = after(state_of(ABOUT_TO_PROMOTE, black={"reserve": "K"}), "e7f8")
    assert (state.winner, state.actor, state.legal, state.turn) == (WHITE, None, (), WHITE)
    assert to_position(state)["board"]["f8"] == "P"


def test_a_second_king_keeps_the_game_going():
    state = state_of(
        """
        . . . . k . . r
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . K
        """,
        turn="black",
    )
    state = after(state, "h8h1")
    assert (state.winner, state.decision) == (None, "trade")
    assert after(state, "pass pass pass pass pass h1e1").winner == BLACK
