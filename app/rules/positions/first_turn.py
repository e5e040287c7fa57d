"""Whether a start is decided before both players have had a turn."""

from typing import TypedDict

from app.rules.engine.moves import is_last_king, threatened_kings
from app.rules.model.material import COLOR_NAMES, ColorName, owner_of
from app.rules.model.state import State


class FirstTurnWin(TypedDict):
    winner: ColorName
    # True if the winner begins. Otherwise the opponent has one turn in which to prevent it.
    at_once: bool


def first_turn_win(start: State) -> FirstTurnWin | None:
    """Only a turn's first step captures, so it takes a last king that is attacked from the start."""
    board = start.board
    losers = [owner_of(board[square]) for square in threatened_kings(start) if is_last_king(board, square)]
    for winner in (start.turn, 1 - start.turn):
        if 1 - winner in losers:
            return {"winner": COLOR_NAMES[winner], "at_once": winner == start.turn}
    return None
