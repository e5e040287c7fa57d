"""Defines a change to a game, and the transitions that make one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from .events import Event
from .game import Credential, Game, Now


class Change(NamedTuple):
    """Holds what a transition asks to be committed. `game` still has its old `seq` and `event_count`."""

    game: Game
    kind: str
    seat: int | None = None
    events: Sequence[Event] = ()
    # These actions join the game's record, chance's included.
    actions: Sequence[str] = ()
    # The admin's timeline shows this account of the time that was charged.
    detail: dict[str, int] | None = None
    # This change creates a rematch in the same transaction.
    spawn: "Change | None" = None
    # These changes come first. They share the commit, and each has its own entry in the log.
    earlier: Sequence["Change"] = ()

    @property
    def all_events(self) -> Sequence[Event]:
        """Returns the events of the earlier changes, and then this change's own."""
        return [event for change in (*self.earlier, self) for event in change.events]

    @property
    def outcome(self) -> Game:
        """Returns the game as the next change of the same commit must find it."""
        return replace(self.game, event_count=self.game.event_count + len(self.events))


class Request(NamedTuple):
    """Identifies a seat's request by its id and its content, so that repeating it is harmless."""

    credential: Credential | None
    id: str
    content: str


# A transition does no I/O. It returns None if there is nothing to do, and may raise Refusal.
Transition = Callable[[Game, Now], Change | None]
