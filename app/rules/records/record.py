"""A record as a value, whichever form it was read from."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from app.rules.engine.play import NO_HOUSE_RULES
from app.rules.model.state import Options

from .errors import RecordError

FORMAT: Final = 1
MAX_RECORD_BYTES: Final = 1024 * 1024
MAX_ACTIONS: Final = 25_000
MAX_TEXT_LENGTH: Final = 500

KING_CAPTURED: Final = "king_captured"
TURN_LIMIT: Final = "turn_limit"
UNFINISHED: Final = "unfinished"
# A typed result may name the winner alone, if the board shows the rest.
UNSTATED: Final = "unstated"


class Player(NamedTuple):
    name: str = ""
    computer: int | None = None


class Result(NamedTuple):
    reason: str
    winner: str | None = None
    note: str | None = None

    @property
    def is_draw(self) -> bool:
        """Any other game without a winner, such as an aborted one, does not count."""
        return self.winner is None and self.reason in ("agreement", TURN_LIMIT)


class Fairness(NamedTuple):
    commitment: str | None = None
    seed: str | None = None
    entropy: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Record:
    """Well-formed, but not yet known to be legal: `verify` tells."""

    actions: tuple[str, ...] = ()
    options: Options = NO_HOUSE_RULES
    players: dict[str, Player] = field(default_factory=dict)
    result: Result | None = None
    fairness: Fairness = field(default_factory=Fairness)
    id: str | None = None
    clock: dict[str, int] | None = None
    created_at: str | None = None
    started_at: str | None = None
    ended_at: str | None = None
    # The indexes of the draws whose card was not written down. `actions` has a card there that fits.
    unseen: frozenset[int] = frozenset()
    # The line of each action, if it was read from text.
    lines: tuple[int, ...] = field(default=(), compare=False)
    # Why the reading stopped after `actions`, if it did.
    flaw: RecordError | None = field(default=None, compare=False)
