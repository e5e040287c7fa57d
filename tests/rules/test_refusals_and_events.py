"""Tests the reasons for refused actions, and the events of accepted ones."""

import pytest

from app.rules import IllegalAction, apply, describe
from app.rules.engine.refusals import MESSAGES
from tests.support.diagrams import after, state_of

BOARD = """
    . . . . k . . .
    . . . . . . . P
    . . . . . . . .
    . . . p . . . .
    . . . . . . . .
    n . . . . . . .
    . . . P . . . .
    . N . . K . . .
"""
TO_GAMBLE = "pass pass"
OWN_TRAITOR = {"traitor": ("d4", "white", 1)}


def white(**side):
    return {"white": side}


REFUSALS = [
    ({}, "", "E2E3", "not_an_action", {}),
    ({"traitor": ("d7", "white", 1)}, "Txe8", "save", "game_over", {}),
    ({}, "", "save", "wrong_decision", {"decision": "move"}),
    ({}, "", "die:6", "wrong_decision", {"decision": "move"}),
    (white(reserve="N"), f"{TO_GAMBLE} roll die:4", "pass", "cannot_pass", {}),
    (white(money=3), "pass buy:P", "save", "already_bought", {}),
    (
        white(money=3) | {"house_rule": "flip_instead_of_buying"},
        "pass buy:P",
        "flip",
        "flip_after_buying",
        {},
    ),
    (
        white(hand=[1], reserve="P") | {"house_rule": "card_one_moves_only"},
        f"{TO_GAMBLE} play:1",
        "P@a2",
        "moves_only",
        {},
    ),
    (white(money=5), "pass", "buy:Q", "too_expensive", {"price": 8, "money": 5}),
    ({"traitor": ("d4", "black", 6)}, "pass", "flip", "too_expensive", {"price": 6, "money": 0}),
    (white(money=19, captured="QQ"), "pass", "buy:Q", "supply_empty", {"piece": "Q"}),
    (white(hand=[1, 2, 3]), TO_GAMBLE, "draw", "hand_full", {}),
    ({}, TO_GAMBLE, "play:7", "card_not_in_hand", {"card": 7}),
    (white(hand=[7]), f"{TO_GAMBLE} roll die:2 card:1 card:2", "discard:7", "card_not_drawn", {"card": 7}),
    ({"discards": [7] * 4}, f"{TO_GAMBLE} draw", "card:7", "card_not_in_deck", {"card": 7}),
    ({}, "", "Q@d1", "not_in_reserve", {"piece": "Q"}),
    (
        {"black": {"reserve": "N"}, "turn": "black"},
        "",
        "N@a5",
        "wrong_drop_rank",
        {"piece": "N", "ranks": [6, 7, 8]},
    ),
    (white(hand=[4], reserve="PQR"), f"{TO_GAMBLE} play:4 Q@d1", "R@a1", "only_one_major", {}),
    (white(hand=[3], reserve="P"), f"{TO_GAMBLE} play:3 d2d3", "P@a2", "drop_only_first", {}),
    (white(hand=[2]), f"{TO_GAMBLE} play:2", "d2d3", "wrong_piece", {"piece": "P"}),
    ({}, "", "c3c4", "no_piece", {"square": "c3"}),
    ({}, "", "d5d4", "not_your_piece", {"square": "d5"}),
    ({}, "", "b1d2", "square_occupied", {"square": "d2"}),
    ({}, "", "d2d4", "cannot_reach", {"piece": "P", "square": "d4"}),
    ({}, "b1c3 pass roll die:1", "c3e4", "already_moved", {"square": "c3"}),
    ({}, f"{TO_GAMBLE} roll die:1", "b1a3", "capture_not_allowed", {}),
    (white(hand=[10]), f"{TO_GAMBLE} play:10", "d5d6", "pawn_backwards", {}),
    (white(hand=[3]), f"{TO_GAMBLE} play:3", "h7h8", "promotion_not_allowed", {}),
    (white(captured="NNNBBBBRRRRQQK"), "", "h7h8", "nothing_to_promote_to", {}),
    (white(hand=[8]), f"{TO_GAMBLE} play:8", "withdraw:e8", "last_king", {}),
    ({}, "", "Td5", "traitor_not_yours", {}),
    (OWN_TRAITOR, "pass", "flip", "traitor_already_yours", {}),
    (OWN_TRAITOR, "Td5 pass roll die:1", "Td6", "traitor_has_moved", {}),
    (OWN_TRAITOR, "", "Te5", "traitor_cannot_reach", {}),
    (OWN_TRAITOR, "", "Txe5", "nothing_to_capture", {"square": "e5"}),
]


@pytest.mark.parametrize(("details", "earlier", "action", "reason", "params"), REFUSALS)
def test_a_refusal_names_its_reason(details, earlier, action, reason, params):
    with pytest.raises(IllegalAction) as refused:
        apply(after(state_of(BOARD, **details), earlier), action)
    assert (refused.value.reason, refused.value.params) == (reason, params)
    assert "{" not in str(refused.value)


def test_every_reason_is_shown_above():
    assert {case[3] for case in REFUSALS} == set(MESSAGES)


def event(type, by="white", **fields):
    return {"type": type, "by": by, **{name.rstrip("_"): value for name, value in fields.items()}}


BLACKS_TURN = event("turn", "black", number=2)


@pytest.mark.parametrize(
    ("details", "earlier", "action", "events"),
    [
        ({}, "", "b1a3", [event("move", piece="N", from_="b1", to="a3", captured="N")]),
        ({}, "h7h8", "promote:Q", [event("promote", piece="Q", at="h8")]),
        (OWN_TRAITOR, "", "Txd5", [event("traitor_capture", at="d5", captured="P")]),
        (OWN_TRAITOR, "", "Td5", [event("traitor_step", from_="d4", to="d5")]),
        (white(money=18), "pass", "save", [event("save", gain=1)]),
        (white(money=5), "pass", "buy:N", [event("buy", piece="N", price=3)]),
        (white(money=5), "pass", "flip", [event("flip", price=1), event("takeover", value=2)]),
        ({}, TO_GAMBLE, "roll", []),
        ({}, TO_GAMBLE, "pass", [event("pass", decision="gamble"), BLACKS_TURN]),
        ({}, f"{TO_GAMBLE} roll", "die:4", [event("roll", face=4), event("take", piece="P", count=1)]),
        (
            white(money=18) | {"black": {"money": 5}},
            f"{TO_GAMBLE} roll",
            "die:3",
            [
                event("roll", face=3),
                event("money", change=1),
                event("money", "black", change=-2),
                BLACKS_TURN,
            ],
        ),
        (white(hand=[4]), TO_GAMBLE, "play:4", [event("play", card=4), event("no_effect"), BLACKS_TURN]),
        (white(hand=[9]), TO_GAMBLE, "play:9", [event("play", card=9)]),
        (
            white(hand=[9], money=19),
            f"{TO_GAMBLE} play:9",
            "die:3",
            [event("roll", face=3), event("no_effect")],
        ),
        (
            white(hand=[10]),
            f"{TO_GAMBLE} play:10",
            "a3a4",
            [event("shift", owner="black", piece="N", from_="a3", to="a4"), BLACKS_TURN],
        ),
        (
            {"discards": sorted([*range(1, 11)] * 4)[1:]},
            f"{TO_GAMBLE} draw",
            "card:1",
            [event("draw", card=1), {"type": "reshuffle"}, BLACKS_TURN],
        ),
    ],
)
def test_an_action_is_described(details, earlier, action, events):
    before = after(state_of(BOARD, **details), earlier)
    assert describe(before, action, apply(before, action)) == events
