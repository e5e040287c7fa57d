"""Writes changes to games, together with what the features add to them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from app.games.model.change import Change, Request, Transition
from app.games.model.game import Game, Now
from app.games.model.lifecycle import Committed, GameDeleted, GameEvent, events_of
from app.games.storage.commits import Commit, delete_game, write_commits
from app.games.storage.loading import load_game
from app.games.storage.saving import prepare_commit
from app.store.db.writer import Write

from .hooks import Hooks


class Pending(NamedTuple):
    """Holds a change that is ready to be written, with the rematch that it may create."""

    game: Game
    commits: list[Commit]
    events: list[GameEvent]


def prepare(before: Game | None, change: Change, now: Now, request: Request | None = None) -> Pending:
    game, commit = prepare_commit(before, change, now, request)
    commits, events = [commit], events_of(before, game, change)
    if change.spawn:
        spawned = prepare(None, change.spawn, now)
        commits += spawned.commits
        events += spawned.events
    return Pending(game, commits, events)


def write(
    connection: Connection, hooks: Hooks, changes: Sequence[Pending], extras: Sequence[Write] = ()
) -> None:
    """Writes the changes. Raises Conflict if another change came first, and Refusal if a check fails."""
    write_commits(connection, [commit for each in changes for commit in each.commits])
    hooks.run_in_transaction(connection, [event for each in changes for event in each.events], extras)


class Transaction:
    """Changes several games and other rows at once. Its methods raise Conflict after a lost race."""

    def __init__(self, connection: Connection, now: Now, hooks: Hooks) -> None:
        self.connection, self.now = connection, now
        # The hub announces these events after the commit.
        self.events: list[Committed] = []
        self._hooks = hooks

    def change(self, game_id: str, transition: Transition) -> Game:
        """Applies the transition, and returns the game afterwards. A damaged game is left alone.

        Unlike `Hub.change`, this does not first end a game whose time has run out.
        """
        before = load_game(self.connection, game_id, even_damaged=True)
        if before.damaged or (change := transition(before, self.now)) is None:
            return before
        pending = prepare(before, change, self.now)
        self._write([pending])
        return pending.game

    def create(self, changes: Sequence[Change]) -> None:
        self._write([prepare(None, change, self.now) for change in changes])

    def delete(self, game_id: str) -> Game:
        game = load_game(self.connection, game_id, even_damaged=True)
        delete_game(self.connection, game_id, game.seq)
        self.events.append(GameDeleted(game))
        self.publish(GameDeleted(game))
        return game

    def publish(self, event: object) -> None:
        """Runs the event's checks, and its subscribers that write in the transaction."""
        self._hooks.run_in_transaction(self.connection, [event])

    def _write(self, changes: Sequence[Pending]) -> None:
        write(self.connection, self._hooks, changes)
        self.events += [event for each in changes for event in each.events]
