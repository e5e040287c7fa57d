"""Writes changes to games: many games in one transaction, each by compare-and-swap."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from app.store.db.writer import Conflict

from .tables import entries, games

Row = dict[str, Any]


class Commit(NamedTuple):
    """Holds the rows of one change to one game. With `seq` 0 it creates the game."""

    game_id: str
    seq: int
    # These are the columns of `games` that any change may move.
    progress: Row
    # The log gets one row for each change, and a request may make several.
    entries: Sequence[Row]
    # The other columns of `games` are given only if the status or a seat has changed.
    listing: Row | None = None


_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
_SWAP = _UPDATE.where(games.c.seq == bindparam("last_seq"))
_CREATE, _APPEND = insert(games), insert(entries)


def write_commits(connection: Connection, commits: Sequence[Commit]) -> None:
    """Writes all commits with one statement of each kind. Raises Conflict if a game has moved on."""
    # Every process writes in the same order, so that two cannot deadlock over their rows.
    ordered = sorted(commits, key=attrgetter("game_id"))
    swaps = [
        {"game_id": c.game_id, "last_seq": c.seq - len(c.entries), "seq": c.seq, **c.progress}
        for c in ordered
        if c.seq
    ]
    if swaps and connection.execute(_SWAP, swaps).rowcount != len(swaps):
        raise Conflict
    if relisted := [{"game_id": c.game_id, **c.listing} for c in ordered if c.seq and c.listing]:
        connection.execute(_UPDATE, relisted)
    if new := [{"id": c.game_id, "seq": 0, **c.progress, **(c.listing or {})} for c in ordered if not c.seq]:
        connection.execute(_CREATE, new)
    if ordered:
        connection.execute(_APPEND, [entry for c in ordered for entry in c.entries])


def delete_game(connection: Connection, game_id: str, seq: int) -> None:
    """Removes a game with all that belongs to it. Raises Conflict unless it still stands at `seq`."""
    if not connection.execute(delete(games).where(games.c.id == game_id, games.c.seq == seq)).rowcount:
        raise Conflict
