"""Tests the ending in which the table proposes a draw."""

import pytest

from app.rules.dead_draw import is_dead_draw
from tests.support.diagrams import position, state_of
from tests.support.matches import ok
from tests.support.servers import wait_until

SPENT = "NNNNBBBBRRRRQQK"
BOARD = {"a1": "K", "h8": "k", "e6": "p", "f6": "p", "g6": "p"}
ENDING = {
    "white": {"captured": SPENT + "P" * 16},
    "black": {"captured": SPENT},
    "traitor": ("d4", "black", 10),
}


@pytest.mark.parametrize(
    ("board", "change"),
    [
        ({}, {"black": {"captured": SPENT[1:]}}),
        ({}, {"black": {"captured": SPENT[:-1], "reserve": "K"}}),
        ({"b3": "N"}, {"white": {"captured": SPENT[1:]}}),
        ({}, {"house_rule": "unlimited_supply"}),
        ({"b2": "p"}, {}),
    ],
)
def test_another_piece_or_an_attacked_king_makes_it_none(board, change):
    assert is_dead_draw(state_of(BOARD, **ENDING))
    assert not is_dead_draw(state_of(BOARD | board, **ENDING | change))


def test_the_view_says_so_and_the_computer_accepts_though_it_is_ahead(server):
    assert "dead_draw" not in server.match().view()
    match = server.match(position(BOARD, **ENDING), computer=2)
    assert match.view()["dead_draw"]
    ok(match.post("white", "draw", answer="offer"))
    wait_until(lambda: "draw_offer" not in match.view())
    assert match.view()["result"] == {"reason": "agreement"}
    assert "dead_draw" not in match.view()
