"""Tests the ten cards."""

import pytest

from app.rules import BLACK, CHANCE, WHITE, to_position
from tests.support.diagrams import BARE_KINGS, after, state_of

MIDGAME = """
    . . . . k . . .
    . . . . . . . P
    . . . . . . . .
    . . . p . . . .
    . . . . . . . .
    n . . . . . . .
    . . . P . . p .
    . N . . K . . .
"""


def played(card, board=MIDGAME, first="pass", white=None, **details):
    state = state_of(board, white={"hand": [card], **(white or {})}, **details)
    return after(state, f"{first} pass play:{card}")


def test_a_card_is_discarded_first_and_may_have_no_effect():
    state = played(2, BARE_KINGS)
    assert (state.discards, state.hands[WHITE], state.turn) == ((2,), (), BLACK)
    assert played(2).discards == (2,)


def test_card_1_is_face_1():
    assert played(1, first="b1c3").legal == after(state_of(MIDGAME), "b1c3 pass roll die:1").legal


def test_card_2_moves_knights_twice_moved_or_not_without_capturing():
    assert played(2).legal == ("b1c3", "pass")
    state = after(played(2, first="b1c3"), "c3e4")
    assert "e4f6" in state.legal
    assert after(state, "e4f6").turn == after(played(2), "pass").turn == BLACK


def test_card_3_steps_pawns_three_times_but_never_onto_the_last_rank():
    assert played(3).legal == ("d2d3", "pass")
    assert after(played(3), "d2d3 d3d4").turn == BLACK


def test_card_3_may_begin_with_a_drop():
    state = after(played(3, white={"reserve": "PPN"}), "P@b2")
    assert state.legal == ("b2b3", "d2d3", "pass")
    state = after(state, "b2b3 b3b4")
    assert (to_position(state)["board"]["b4"], state.turn) == ("P", BLACK)


def test_card_4_drops_two_pieces_but_one_major_at_most():
    state = played(4, white={"reserve": "PRQ"})
    assert {action[0] for action in after(state, "Q@d1").legal} == {"P", "p"}
    assert {action[0] for action in after(state, "P@a2").legal} == {"Q", "R", "p"}
    assert after(state, "P@a2 R@a1").turn == BLACK


@pytest.mark.parametrize(("owner", "value", "raised"), [("black", 1, 2), ("white", 4, 5), ("white", 10, 10)])
def test_card_5_takes_over_and_raises_the_value_even_for_the_owner(owner, value, raised):
    state = played(5, traitor=("d4", owner, value))
    assert (state.traitor_owner, state.traitor_value) == (WHITE, raised)


def test_card_6_gives_a_knight_a_bishop_or_three_pawns():
    assert played(6).legal == ("take:B", "take:N", "take:P")
    assert to_position(after(played(6), "take:P"))["white"]["reserve"] == {"P": 3}
    starved = played(6, white={"captured": "P" * 12 + "NNN"})
    assert starved.legal == ("take:B", "take:P")
    assert to_position(after(starved, "take:P"))["white"]["reserve"] == {"P": 2}


def test_card_7_loses_its_excess():
    assert played(7, white={"money": 2}).money == (9, 0)
    assert played(7, white={"money": 15}, black={"money": 5}).money == (19, 5)


def test_card_8_makes_the_opponent_withdraw_anything_but_a_last_king():
    state = played(8)
    assert (state.actor, state.legal) == (BLACK, ("withdraw:a3", "withdraw:d5", "withdraw:g2"))
    assert to_position(after(state, "withdraw:a3"))["black"]["reserve"] == {"N": 1}
    assert played(8, BARE_KINGS | {"a8": "k"}).legal == ("withdraw:a8", "withdraw:e8")
    assert played(8, BARE_KINGS).decision == "move"


def test_card_9_rolls_twice_and_a_pass_does_not_end_it():
    state = after(played(9), "die:1")
    assert state.decision == "extra_move"
    state = after(state, "pass")
    assert (state.actor, state.decision) == (CHANCE, "die")
    state = after(state, "die:3")
    assert (state.money[WHITE], state.turn) == (3, BLACK)


def test_card_10_shifts_any_piece_or_the_traitor_but_no_pawn_backwards():
    state = played(10)
    assert {"d5c5", "d5d4", "a3a4", "e8e7", "d2c2", "Td5", "pass"} <= set(state.legal)
    assert not {"d5d6", "d2d1", "e8d7", "Txd5"} & set(state.legal)


def test_card_10_lets_the_pawns_owner_choose_its_promotion():
    state = after(played(10), "g2g1")
    assert (state.actor, state.turn, state.decision) == (BLACK, WHITE, "promote")
    assert to_position(after(state, "promote:R"))["board"]["g1"] == "r"
