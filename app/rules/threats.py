"""Finds the threats to the kings. They follow from the board and the money, so anyone may see them."""

from typing import NotRequired, TypedDict

from .engine.moves import king_captures
from .model.geometry import POINTS, SQUARE_NAMES, TRAITOR_SQUARES
from .model.material import letter_of
from .model.state import State

_NAMES_BESIDE = {
    point: [SQUARE_NAMES[square] for square in TRAITOR_SQUARES[point]] for point in POINTS.values()
}


class Threats(TypedDict):
    kings: list[str]
    traitor: list[str]
    # These actions would capture the threatened kings.
    captures: NotRequired[list[str]]
    # These kings stand beside their own traitor, while the other player can pay to flip it.
    after_flip: NotRequired[list[str]]


def threats_of(state: State, *, running: bool) -> Threats:
    beside = TRAITOR_SQUARES[state.traitor]
    threats: Threats = {"kings": [], "traitor": _NAMES_BESIDE[state.traitor]}
    if not running:
        return threats
    if kings := king_captures(state):
        threats["kings"] = [SQUARE_NAMES[square] for square in kings]
        threats["captures"] = [action for captures in kings.values() for action in captures]
    if state.money[1 - state.traitor_owner] >= state.traitor_value:
        king = letter_of(state.traitor_owner, "K")
        if near := [SQUARE_NAMES[square] for square in beside if state.board[square] == king]:
            threats["after_flip"] = near
    return threats


def last_king_is_open(state: State, color: int) -> bool:
    king = letter_of(color, "K")
    return state.board.count(king) == 1 and state.board.index(king) in king_captures(state)
