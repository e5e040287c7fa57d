"""Deleting invitations that nobody took."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection

from app.games.change import tallies_of
from app.games.game import decode_game
from app.store.admin.audit import Deed
from app.store.admin.invitations import hold_untaken
from app.store.commits import add_tallies, delete_game

from .measures import COMMAND_LINE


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
