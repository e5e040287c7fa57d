"""Deletes invitations that nobody took."""

from collections.abc import Collection

from sqlalchemy import Connection

from app.games.model.lifecycle import GameDeleted
from app.games.storage.commits import delete_game
from app.games.storage.loading import load_games

from .queries import tallies
from .queries.audit import COMMAND_LINE, AuditEntry
from .queries.invitations import hold_untaken


def prune(connection: Connection, ids: Collection[str], now: int) -> int:
    """Deletes those of the invitations that are still untaken, and returns how many they were."""
    untaken = load_games(connection, hold_untaken(connection, ids))
    for game in untaken:
        delete_game(connection, game.id, game.seq)
    tallies.count(connection, [*map(GameDeleted, untaken)])
    if untaken:
        detail = {"games": [game.id for game in untaken]}
        AuditEntry(now, COMMAND_LINE, "prune", None, detail).write(connection)
    return len(untaken)
