"""Tests the second step of a turn, and the six faces of the die."""

import pytest

from app.rules import BLACK, WHITE, chance_outcomes, to_position
from tests.support.diagrams import after, state_of

SMALL_ARMY = """
    . . . . k . . .
    P . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    p . . . . . . .
    . . . . . . . .
    . N . . K . . R
"""


def rolled(face, **details):
    return after(state_of(SMALL_ARMY, **details), f"pass pass roll die:{face}")


@pytest.mark.parametrize(("money", "saved"), [(0, 3), (17, 19), (19, 19)])
def test_saving_gives_three_up_to_19_and_ends_the_step(money, saved):
    state = after(state_of(white={"money": money}), "pass save")
    assert (state.money[WHITE], state.decision) == (saved, "gamble")


@pytest.mark.parametrize(("kind", "price"), [("P", 1), ("N", 3), ("B", 3), ("R", 5), ("Q", 8), ("K", 12)])
def test_a_purchase_costs_its_price_and_rules_out_saving(kind, price):
    state = after(state_of(white={"money": 19}), f"pass buy:{kind}")
    assert (state.money[WHITE], to_position(state)["white"]["reserve"]) == (19 - price, {kind: 1})
    assert state.decision == "trade"
    assert "save" not in state.legal


def test_a_flip_combines_with_purchases_and_trade_ends_when_nothing_is_affordable():
    state = after(state_of(white={"money": 5}, traitor=("d4", "black", 4)), "pass flip")
    assert (state.traitor_owner, state.traitor_value, state.legal) == (WHITE, 5, ("buy:P", "pass"))
    assert after(state, "buy:P").decision == "gamble"


def test_board_reserve_and_captured_all_come_out_of_the_supply():
    state = after(state_of(SMALL_ARMY, white={"money": 19, "reserve": "NN", "captured": "NK"}), "pass")
    assert [action for action in state.legal if "buy" in action] == ["buy:B", "buy:P", "buy:Q", "buy:R"]


def test_face_1_moves_an_unmoved_piece_or_a_king_and_captures_nothing():
    start = state_of(SMALL_ARMY, white={"reserve": "P"}, traitor=("d4", "white", 1))
    state = after(start, "h1h2 pass roll die:1")
    assert {"b1c3", "e1e2", "P@b2", "Td5", "a7a8", "pass"} <= set(state.legal)
    assert not {"h2h3", "b1a3"} & set(state.legal)
    assert "e2e3" in after(start, "e1e2 pass roll die:1").legal
    assert "Td6" not in after(start, "Td5 pass roll die:1").legal
    assert after(state, "a7a8").decision == "promote"


def test_a_promoted_piece_has_moved():
    state = after(state_of(SMALL_ARMY), "a7a8 promote:Q pass roll die:1")
    assert not [action for action in state.legal if action.startswith("a8")]


@pytest.mark.parametrize(("house_rule", "may_move"), [(None, True), ("drop_counts_as_move", False)])
def test_being_dropped_is_not_moving_unless_the_house_says_so(house_rule, may_move):
    state = state_of(SMALL_ARMY, white={"reserve": "P"}, house_rule=house_rule)
    assert ("P@d2" in state.legal, "d2d3" in after(state, "P@d2 pass roll die:1").legal) == (True, may_move)


def test_face_2_draws_two_and_discards_one_of_those():
    state = after(rolled(2, white={"hand": [1, 9]}), "card:4 card:6")
    assert state.legal == ("discard:4", "discard:6")
    state = after(state, "discard:4")
    assert (state.hands[WHITE], state.discards, state.turn) == ((1, 6, 9), (4,), BLACK)


def test_a_single_option_is_still_asked():
    assert after(rolled(2), "card:4 card:4").legal == ("discard:4",)


def test_face_2_pays_two_to_a_full_hand():
    assert rolled(2, white={"hand": [1, 2, 3]}).money == (2, 0)


@pytest.mark.parametrize(("before", "expected"), [((5, 5), (8, 5)), ((18, 5), (19, 3)), ((19, 1), (19, 0))])
def test_face_3_takes_the_excess_from_the_opponent(before, expected):
    assert rolled(3, white={"money": before[0]}, black={"money": before[1]}).money == expected


def test_face_4_gives_an_empty_reserve_a_pawn_that_may_be_dropped():
    state = rolled(4)
    assert to_position(state)["white"]["reserve"] == {"P": 1}
    assert {"P@a2", "pass"} <= set(state.legal)
    assert rolled(4, white={"captured": "P" * 15}).turn == BLACK


@pytest.mark.parametrize(("house_rule", "may_pass"), [(None, False), ("optional_drop_on_four", True)])
def test_face_4_forces_a_drop_unless_the_house_says_otherwise(house_rule, may_pass):
    state = rolled(4, white={"reserve": "B"}, house_rule=house_rule)
    assert (state.decision, "pass" in state.legal) == ("drop", may_pass)


def test_face_5_lets_the_opponent_choose_their_discard():
    state = rolled(5, black={"hand": [3, 8]})
    assert (state.actor, state.turn, state.legal) == (BLACK, WHITE, ("discard:3", "discard:8"))


def test_face_5_against_an_empty_hand_offers_a_card_and_then_any_discard():
    state = rolled(5, white={"hand": [1, 2, 3]})
    assert (state.decision, state.legal) == ("bonus_card", ("draw", "pass"))
    assert after(state, "draw card:7").legal == ("discard:1", "discard:2", "discard:3", "discard:7")
    assert after(rolled(5), "draw card:7").turn == BLACK


def test_face_6_takes_the_traitor_over_or_taxes_the_opponent():
    taken = rolled(6, traitor=("d4", "black", 10))
    assert (taken.traitor_owner, taken.traitor_value) == (WHITE, 10)
    taxed = rolled(6, traitor=("d4", "white", 3), white={"money": 19}, black={"money": 4})
    assert (taxed.money, taxed.traitor_value) == ((19, 3), 3)
    assert rolled(6, traitor=("d4", "white", 3)).money == (1, 0)


def test_a_full_hand_cannot_draw():
    assert after(state_of(white={"hand": [1, 1, 7]}), "pass pass").legal == (
        "pass",
        "play:1",
        "play:7",
        "roll",
    )


def test_the_discards_become_the_deck_when_its_last_card_is_drawn():
    all_but_a_ten = sorted([*range(1, 11)] * 4)[:-1]
    state = after(state_of(discards=all_but_a_ten), "pass pass roll die:2")
    assert chance_outcomes(state) == ["card:10"]
    state = after(state, "card:10")
    assert state.discards == ()
    assert chance_outcomes(state) == [f"card:{card}" for card in all_but_a_ten]
