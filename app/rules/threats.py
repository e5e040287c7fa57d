"""What endangers the kings. It follows from the board and the money, so anyone may see it."""

from typing import NotRequired, TypedDict

from .engine.moves import piece_moves, squares_of, threatened_kings
from .model.geometry import SQUARE_NAMES, TRAITOR_SQUARES
from .model.material import BLACK, WHITE, letter_of
from .model.state import State


class Threats(TypedDict):
    kings: list[str]
    traitor: list[str]
    # The actions that would capture those kings.
    captures: NotRequired[list[str]]
    # The kings of the traitor's owner that stand beside it while the other player can pay to flip it.
    after_flip: NotRequired[list[str]]


def threats_of(state: State, *, running: bool) -> Threats:
    beside = TRAITOR_SQUARES[state.traitor]
    threats: Threats = {"kings": [], "traitor": [SQUARE_NAMES[square] for square in beside]}
    if not running:
        return threats
    if kings := threatened_kings(state):
        threats["kings"] = [SQUARE_NAMES[square] for square in kings]
        threats["captures"] = [action for square in kings for action in _captures_of_king(state, square)]
    if state.money[1 - state.traitor_owner] >= state.traitor_value:
        king = letter_of(state.traitor_owner, "K")
        if near := [SQUARE_NAMES[square] for square in beside if state.board[square] == king]:
            threats["after_flip"] = near
    return threats


def last_king_is_open(state: State, color: int) -> bool:
    king = letter_of(color, "K")
    return state.board.count(king) == 1 and state.board.index(king) in threatened_kings(state)


def _captures_of_king(state: State, square: int) -> list[str]:
    attacker, name = BLACK if state.board[square] == "K" else WHITE, SQUARE_NAMES[square]
    moves = piece_moves(state, attacker, squares_of(state.board, attacker), capturing=True)
    by_traitor = state.traitor_owner == attacker and square in TRAITOR_SQUARES[state.traitor]
    return [move for move in moves if move.endswith(name)] + ([f"Tx{name}"] if by_traitor else [])
