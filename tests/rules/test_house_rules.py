"""Tests what each house rule changes, and how a rule set is read and written."""

import pytest

from app.rules import (
    BLACK,
    WHITE,
    InvalidOptions,
    Options,
    Prices,
    apply,
    describe,
    from_position,
    new_game,
    options_to_json,
    read_options,
    to_position,
)
from app.rules.hints import hints_for
from app.rules.house_rules import options_from_text, options_text
from tests.support.diagrams import BARE_KINGS, after, position, state_of
from tests.support.rule_sets import random_options


def without_and_with(rule, actions, *board, **details):
    return (after(state_of(*board, house_rule=each, **details), actions) for each in (None, rule))


def test_flip_instead_of_buying():
    rule, rich = "flip_instead_of_buying", {"white": {"money": 9}}
    assert ["flip" in state.legal for state in without_and_with(rule, "pass buy:P", **rich)] == [True, False]
    standard, changed = without_and_with(rule, "pass flip", **rich)
    assert (standard.decision, changed.decision) == ("trade", "gamble")
    assert (changed.money[WHITE], changed.traitor_owner) == (8, WHITE)


def test_card_one_moves_only_leaves_the_die_alone():
    details = {"white": {"hand": [1], "reserve": "P"}, "traitor": ("d4", "white", 1)}
    standard, changed = without_and_with("card_one_moves_only", "pass pass play:1", **details)
    assert {"P@a2", "Td5"} <= set(standard.legal)
    assert changed.legal == ("e1d1", "e1d2", "e1e2", "e1f1", "e1f2", "pass")
    _, rolled = without_and_with("card_one_moves_only", "pass pass roll die:1", **details)
    assert rolled.legal == standard.legal


@pytest.mark.parametrize(("owner", "values"), [("white", [4, 3]), ("black", [4, 4])])
def test_card_five_keeps_value(owner, values):
    details = {"white": {"hand": [5]}, "traitor": ("d4", owner, 3)}
    states = without_and_with("card_five_keeps_value", "pass pass play:5", **details)
    assert [state.traitor_value for state in states] == values


def test_card_seven_overflows_and_its_hint_says_so():
    details = {"white": {"hand": [7], "money": 19}, "black": {"money": 9}}
    standard, changed = without_and_with("card_seven_overflows", "pass pass", **details)
    assert [apply(state, "play:7").money for state in (standard, changed)] == [(19, 9), (19, 2)]
    assert [hints_for(state)["cards"]["7"] for state in (standard, changed)] == [
        {"idle": True},
        {"opponent_money": -7},
    ]


def test_the_shifter_promotes_from_the_owners_pieces():
    details = {"white": {"hand": [10]}, "black": {"captured": "QQRRR", "reserve": "R"}}
    board = BARE_KINGS | {"a2": "p"}
    standard, changed = without_and_with("shifter_promotes", "pass pass play:10 a2a1", board, **details)
    assert (standard.actor, changed.actor) == (BLACK, WHITE)
    assert changed.legal == standard.legal and "promote:Q" not in changed.legal
    promoted = apply(changed, "promote:R")
    assert promoted.board[0] == "r" and not any(promoted.reserves[BLACK])
    event = describe(changed, "promote:R", promoted)[0]
    assert event == {"type": "promote", "by": "white", "piece": "R", "at": "a1", "owner": "black"}


def test_values_replace_numbers_and_places():
    options = read_options(
        {"traitor_start": "b6", "white_money": 12, "black_money": 0, "saving": 9, "prices": {"Q": 13, "K": 2}}
    )
    assert to_position(new_game(options))["traitor"]["at"] == "b6"
    trade = after(new_game(options), "card:1 card:2 pass")
    assert (apply(trade, "buy:K").money, apply(trade, "save").money) == ((10, 0), (19, 0))
    hints = hints_for(trade)
    assert (hints["blocked"]["buy:Q"]["params"], hints["save_loses"]) == ({"price": 13, "money": 12}, 2)
    assert to_position(from_position(position(), options)) == position()


@pytest.mark.parametrize("seed", range(20))
def test_a_rule_set_comes_back_from_its_json_and_its_text(seed):
    options = random_options(seed)
    assert read_options(options_to_json(options)) == options
    assert read_options(options_from_text(options_text(options))) == options


def test_only_what_differs_is_written():
    options = read_options(
        {
            "unlimited_supply": True,
            "shifter_promotes": False,
            "saving": 3,
            "white_money": 0,
            "prices": {"Q": 9, "P": 1},
        }
    )
    assert options_to_json(options) == {"unlimited_supply": True, "white_money": 0, "prices": {"Q": 9}}
    assert options_text(options) == "unlimited_supply, white_money=0, prices=Q9"


def test_text_is_read_as_people_type_it():
    given = options_from_text("Unlimited supply; SAVING: 4  traitor-start C3, prices q 9, R=4")
    assert read_options(given) == Options(True, saving=4, traitor_start="c3", prices=Prices(Q=9, R=4))


@pytest.mark.parametrize(
    "given",
    [{"saving": True}, {"saving": 3.0}, {"saving": 0}, {"white_money": 20}, {"traitor_start": "h1"},
     {"traitor_start": []}, {"prices": {"q": 9}}, {"prices": {"Q": 0}}, {"prices": 9},
     {"shifter_promotes": 1}, {"edition": 1}],
)  # fmt: skip
def test_a_bad_value_is_refused_by_its_name(given):
    with pytest.raises(InvalidOptions, match=f"options.{next(iter(given))}: must be"):
        read_options(given)


@pytest.mark.parametrize(
    "text", ["fast", "saving", "saving=-4", "saving=4 saving=5", "prices=Q9Q8", "unlimited_supply fast"]
)
def test_bad_text_is_refused(text):
    with pytest.raises(InvalidOptions):
        options_from_text(text)
