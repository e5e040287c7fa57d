"""Says what a change means to the rest of the server, as typed events. `app/wiring.py` lists who hears each.

These never reach a browser. What players are told is in `events.py`.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from .change import Change
from .game import Game


class Committed(Struct, frozen=True):
    """Something has been saved that jobs may follow. `subject` and `seq` together tell it from all else."""

    @property
    def subject(self) -> str:
        raise NotImplementedError

    @property
    def seq(self) -> int:
        raise NotImplementedError


class GameEvent(Committed, frozen=True):
    """Something has happened to the game, which is given as the change has left it."""

    game: Game

    @property
    def subject(self) -> str:
        return self.game.id

    @property
    def seq(self) -> int:
        """Numbers the change within its game. A deletion counts as one more change."""
        return self.game.seq + isinstance(self, GameDeleted)


class GameChanged(GameEvent, frozen=True):
    """The game has changed in any way. This is the last event of every change but a deletion."""


class GameCreated(GameEvent, frozen=True):
    """The game is new. It may start in the same change, as one against the computer does."""


class GameStarted(GameEvent, frozen=True):
    """Both seats are taken, and the cards are dealt."""


class GameEnded(GameEvent, frozen=True):
    """The game has its result. A withdrawn invitation ends too, without having started."""

    # This is the colour whose request or lapse ended it, if there is one.
    by: int | None


class GameDeleted(GameEvent, frozen=True):
    """The game is gone, and is given as it last stood."""


class PlayerAwaited(GameEvent, frozen=True):
    """The game has begun to wait for these colours."""

    colors: tuple[int, ...]
    # They must take their seat, decide, answer a rematch offer, or decide after an idle warning.
    reason: Literal["seat", "decision", "rematch", "idle"]


class TurnBegan(GameEvent, frozen=True):
    """The next turn of a running game has begun."""


class SeatTaken(GameEvent, frozen=True):
    """A player has created the game or joined it."""

    color: int
    # This is the game as the player found it, or None if they created it.
    joined: Game | None


class SeatsChanged(GameEvent, frozen=True):
    """A seat has been taken, renamed, or given to another player or token."""

    earlier_players: tuple[str, str]


class MessageSent(GameEvent, frozen=True):
    """A player has written in the chat."""

    color: int
    text: str


class RematchRequested(GameEvent, frozen=True):
    """A player has offered a rematch or accepted one."""

    color: int


class RematchChanged(GameEvent, frozen=True):
    """A rematch has been offered, declined, begun or deleted."""


def events_of(before: Game | None, game: Game, change: Change) -> list[GameEvent]:
    """Returns the events of the change that made `game` of `before`, which is None for a new game."""
    events = [*_of_creation(game)] if before is None else [*_of_update(before, game, change)]
    if game.started_at is not None and (before is None or before.started_at is None):
        events.append(GameStarted(game))
    if game.result and not (before and before.result):
        events.append(GameEnded(game, change.seat))
    if game.actor is not None and (before is None or before.actor != game.actor):
        events.append(PlayerAwaited(game, (game.actor,), "decision"))
    return [*events, GameChanged(game)]


def _of_creation(game: Game) -> Iterator[GameEvent]:
    yield GameCreated(game)
    # The server makes a rematch and a fixture, and nobody asks for a seat in that moment.
    if not game.previous and not game.fixture:
        yield SeatTaken(game, game.creator, None)
    if colors := game.kept_seats:
        yield PlayerAwaited(game, colors, "seat")


def _of_update(before: Game, game: Game, change: Change) -> Iterator[GameEvent]:
    if (color := change.seat) is not None:
        if change.kind in ("start", "seated"):
            yield SeatTaken(game, color, before)
        elif change.kind == "chat":
            yield MessageSent(game, color, str(change.events[0].get("text")))
        elif change.kind in ("rematch_offer", "rematch"):
            yield RematchRequested(game, color)
            if change.kind == "rematch_offer":
                yield PlayerAwaited(game, (1 - color,), "rematch")
    if (before.seats, before.invited) != (game.seats, game.invited):
        yield SeatsChanged(game, before.player_ids)
    if before.rematch and before.rematch != game.rematch:
        yield RematchChanged(game)
    if game.actor is not None:
        if before.state.turn_number != game.state.turn_number:
            yield TurnBegan(game)
        if change.kind == "idle_warning":
            yield PlayerAwaited(game, (game.actor,), "idle")
