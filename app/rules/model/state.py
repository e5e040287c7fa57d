"""A game at one moment, as an immutable value.

Stored games hold these tuples by position: add a field only at the end, and with a default.
"""

from typing import NamedTuple

from .material import CHANCE
from .options import Options

# How many of each piece, in the order of KINDS.
Counts = tuple[int, ...]
Cards = tuple[int, ...]


class Task(NamedTuple):
    """A decision that is still to be made in this turn."""

    decision: str
    # Who decides, or for whom chance does.
    player: int
    # The card and the die face that are being resolved, if any.
    card: int = 0
    die: int = 0
    # Parts of card 2, 3 or 4 that remain, this one included.
    left: int = 0
    # No `save` in a trade after a purchase, no second major piece on card 4, no `pass` on die face 4.
    fewer_choices: bool = False


class State(NamedTuple):
    """Pairs are indexed by WHITE and BLACK. Get one from `new_game`, `from_position` or `apply`."""

    options: Options
    # 64 letters from a1 to h8: White's in upper case, Black's in lower case, "." where empty.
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
    # One bit per square whose piece has moved in this turn.
    moved: int
    traitor_moved: bool
    # What die face 2 has drawn so far. As secret as the hand.
    drawn: Cards
    # A stack: the last task is the current one.
    pending: tuple[Task, ...]
    winner: int | None
    # In ASCII order. Stored here, as finding the next decision lists them anyway.
    legal: tuple[str, ...]

    @property
    def decision(self) -> str | None:
        """What must be decided now; None once the game is over."""
        return self.pending[-1].decision if self.pending else None

    @property
    def actor(self) -> int | None:
        """WHITE, BLACK or CHANCE; None once the game is over."""
        if not self.pending:
            return None
        task = self.pending[-1]
        return CHANCE if task.decision in ("die", "card") else task.player

    @property
    def step(self) -> str | None:
        """Which of the turn's three steps the current decision belongs to."""
        if not self.pending:
            return None
        if self.pending[-1].decision == "trade":
            return "trade"
        return "move" if len(self.pending) > 2 and self.pending[1].decision == "trade" else "gamble"
