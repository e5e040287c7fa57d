"""Deleting invitations that nobody took."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection

from app.games.storage.commits import add_tallies, delete_game
from app.games.storage.loading import load_games
from app.games.storage.saving import tallies_of

from .moderation import COMMAND_LINE
from .queries.audit import AuditEntry
from .queries.invitations import hold_untaken


def prune(connection: Connection, ids: Collection[str], now: int) -> int:
    """Spares any that has been taken meanwhile, and returns how many it deleted."""
    untaken = load_games(connection, hold_untaken(connection, ids))
    tallies: Counter[tuple[str, str]] = Counter()
    for game in untaken:
        delete_game(connection, game.id, game.seq, {})
        tallies.subtract(tallies_of(game))
    # In one go, which locks the counters in the same order as a server does.
    add_tallies(connection, tallies)
    if untaken:
        AuditEntry(now, COMMAND_LINE, "prune", None, {"games": [game.id for game in untaken]}).write(
            connection
        )
    return len(untaken)
