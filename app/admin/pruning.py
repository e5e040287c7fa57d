"""Deleting invitations that nobody took."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection

from app.games.model.change import tallies_of
from app.games.model.game import decode_game
from app.store.queries.commits import add_tallies, delete_game

from .moderation import COMMAND_LINE
from .queries.audit import Deed
from .queries.invitations import hold_untaken


def prune(connection: Connection, ids: Collection[str], now: int) -> int:
    """Spares any that has been taken meanwhile, and returns how many it deleted."""
    doomed = [decode_game(snapshot) for snapshot in hold_untaken(connection, ids)]
    tallies: Counter[tuple[str, str]] = Counter()
    for game in doomed:
        delete_game(connection, game.id, game.seq, {})
        tallies.subtract(tallies_of(game))
    # In one go, which locks the counters in the same order as a server does.
    add_tallies(connection, tallies)
    if doomed:
        Deed(now, COMMAND_LINE, "prune", None, {"games": [game.id for game in doomed]}).write(connection)
    return len(doomed)
