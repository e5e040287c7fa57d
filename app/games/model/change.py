"""One step in a game's life."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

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
    # The changes that lead up to this one. They share its commit, and each has its own entry in the log.
    earlier: Sequence["Change"] = ()

    @property
    def all_events(self) -> Sequence[Event]:
        """The events of the earlier changes, and then its own."""
        if not self.earlier:
            return self.events
        return [event for change in (*self.earlier, self) for event in change.events]

    @property
    def outcome(self) -> Game:
        """The game as a change that follows in the same commit finds it."""
        return replace(self.game, event_count=self.game.event_count + len(self.events))


class Request(NamedTuple):
    """Makes a change repeatable: a seat's own id for it, and what it said."""

    credential: Credential | None
    id: str
    content: str


# Reads and writes nothing. Returns None if there is nothing to do, and raises Refusal if it may not be done.
Transition = Callable[[Game, Now], Change | None]
