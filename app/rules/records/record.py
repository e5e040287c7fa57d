"""Defines a record as a value, whichever form it was read from."""

from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from app.rules.house_rules import options_to_json
from app.rules.model.options import FIRST_OPTIONS, NO_HOUSE_RULES, Options
from app.rules.model.state import State
from app.rules.positions.json_form import first_state

from .errors import RecordError

FORMATS: Final = (1, 2)
# A record that states no edition is read under this one, even if there are newer editions.
FIRST_EDITION: Final = 1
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
        """Says whether the game is drawn. Other games without a winner, such as aborted ones, are void."""
        return self.winner is None and self.reason in ("agreement", TURN_LIMIT)


class Fairness(NamedTuple):
    commitment: str | None = None
    seed: str | None = None
    entropy: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Record:
    """A record is well-formed, but only `verify` tells whether it is legal."""

    actions: tuple[str, ...] = ()
    options: Options = NO_HOUSE_RULES
    players: dict[str, Player] = field(default_factory=dict)
    result: Result | None = None
    fairness: Fairness = field(default_factory=Fairness)
    id: str | None = None
    # The clock is empty if the record says that there was none, and None if the record does not say.
    clock: dict[str, int] | None = None
    created_at: str | None = None
    started_at: str | None = None
    ended_at: str | None = None
    # The cards of the draws at these indexes were not written down. `actions` has cards there that fit.
    unseen: frozenset[int] = frozenset()
    # A record that was read from text knows the line of each action.
    lines: tuple[int, ...] = field(default=(), compare=False)
    # If the reading stopped after `actions`, this error says why.
    flaw: RecordError | None = field(default=None, compare=False)
    # The game began in this position, as `to_position` writes it. None means the usual set-up.
    position: dict[str, Any] | None = None
    # The computer's opponent had this many hints.
    hints_used: int = 0

    @property
    def start(self) -> State:
        """Returns the state before the first action."""
        return first_state(self.options, self.position)

    @property
    def format(self) -> int:
        """Returns the oldest format that can hold the record. A reader of format 1 would miss a position."""
        return 2 if self.position or set(options_to_json(self.options)) - set(FIRST_OPTIONS) else 1
