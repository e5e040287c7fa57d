"""Detects a start that can be won before both players have had a turn."""

from functools import lru_cache
from typing import TypedDict

from app.rules.engine.moves import is_last_king, threatened_kings
from app.rules.model.material import COLOR_NAMES, ColorName, owner_of
from app.rules.model.state import State


class FirstTurnWin(TypedDict):
    winner: ColorName
    # This is true if the winner begins. Otherwise the opponent has one turn in which to prevent the win.
    at_once: bool


# Every visit of an invitation or a tournament asks this.
@lru_cache(maxsize=256)
def first_turn_win(start: State) -> FirstTurnWin | None:
    """Looks for a last king that is attacked from the start, since only a turn's first step can capture."""
    board = start.board
    losers = [owner_of(board[square]) for square in threatened_kings(start) if is_last_king(board, square)]
    for winner in (start.turn, 1 - start.turn):
        if 1 - winner in losers:
            return {"winner": COLOR_NAMES[winner], "at_once": winner == start.turn}
    return None
