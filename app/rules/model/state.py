"""Defines the state of a game at one moment, as an immutable value.

Stored games hold these tuples by position: add a field only at the end, and with a default.
"""

from typing import NamedTuple

from .material import CHANCE
from .options import Options

# Counts hold a number for each kind of piece, in the order of KINDS.
Counts = tuple[int, ...]
Cards = tuple[int, ...]


class Task(NamedTuple):
    """Describes a decision that is still to be made in this turn."""

    decision: str
    # This player decides, or chance decides for them.
    player: int
    # These name the card and the die face that are being resolved, or are 0.
    card: int = 0
    die: int = 0
    # This many parts of card 2, 3 or 4 remain, including the current part.
    left: int = 0
    # This flag bars `save` after a purchase, a second major piece on card 4, or `pass` on die face 4.
    fewer_choices: bool = False


class State(NamedTuple):
    """Holds a game at one moment, with both hands. Pairs are indexed by WHITE and BLACK.

    Get a state from `new_game`, `from_position` or `apply`.
    """

    options: Options
    # The board has 64 letters from a1 to h8: White's in upper case, Black's in lower case, "." where empty.
    board: str
    traitor: int
    traitor_owner: int
    traitor_value: int
    money: tuple[int, int]
    reserves: tuple[Counts, Counts]
    captured: tuple[Counts, Counts]
    hands: tuple[Cards, Cards]
    discards: Cards
    turn: int
    turn_number: int
    # One bit is set for each square whose piece has moved in this turn.
    moved: int
    traitor_moved: bool
    # Die face 2 has drawn these cards so far. They are as secret as the hand.
    drawn: Cards
    # The tasks form a stack, so the last task is the current one.
    pending: tuple[Task, ...]
    winner: int | None
    # The legal actions are in ASCII order. They are kept, as finding the next decision lists them anyway.
    legal: tuple[str, ...]

    @property
    def decision(self) -> str | None:
        """Names what must be decided now, such as `move` or `die`. It is None once the game is over."""
        return self.pending[-1].decision if self.pending else None

    @property
    def actor(self) -> int | None:
        """Says who acts next: WHITE, BLACK or CHANCE. It is None once the game is over."""
        if not self.pending:
            return None
        task = self.pending[-1]
        return CHANCE if task.decision in ("die", "card") else task.player

    @property
    def step(self) -> str | None:
        """Names the turn's current step: `move`, `trade` or `gamble`. It is None once the game is over."""
        if not self.pending:
            return None
        if self.pending[-1].decision == "trade":
            return "trade"
        return "move" if len(self.pending) > 2 and self.pending[1].decision == "trade" else "gamble"
