"""One step in a game's life."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .events import Event
from .game import Credential, Game, Now


class Change(NamedTuple):
    """What a transition asks to be committed. `game` still has its old `seq` and `event_count`."""

    game: Game
    kind: str
    seat: int | None = None
    events: Sequence[Event] = ()
    # What joins the game's record, chance included.
    actions: Sequence[str] = ()
    # The time that was charged, for the admin's timeline.
    detail: dict[str, int] | None = None
    # A new game that is created in the same transaction.
    spawn: "Change | None" = None


class Request(NamedTuple):
    """Makes a change repeatable: a seat's own id for it, and what it said."""

    credential: Credential | None
    id: str
    content: str


# Reads and writes nothing. Returns None if there is nothing to do, and raises Refusal if it may not be done.
Transition = Callable[[Game, Now], Change | None]
