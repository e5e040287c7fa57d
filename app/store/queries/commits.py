"""Writing changes to games: many games in one transaction, each by compare-and-swap."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from app.store.db.engine import upsert
from app.store.db.tables import entries, games, name_tails, player_games, tallies

from .name_tails import index_names, tail_rows

Row = dict[str, Any]
Tallies = Mapping[tuple[str, str], int]
Write = Callable[[Connection], object]


class Conflict(Exception):
    """Somebody else changed the game first, or the request's id is taken."""


class Commit(NamedTuple):
    """One change to one game. With `seq` 0 it creates the game."""

    game_id: str
    seq: int
    # The columns of `games` that any change may move.
    progress: Row
    entry: Row
    # The other columns of `games`, if the status or a seat changed.
    listing: Row | None = None
    tallies: Tallies | None = None
    # What else must happen in the same transaction. It may raise Conflict.
    extra_writes: Sequence[Write] = ()
    # All the game's rows of `player_games`, if they may have changed.
    seats: Sequence[Row] | None = None


_SWAP = update(games).where(games.c.id == bindparam("game_id"), games.c.seq == bindparam("last_seq"))
_APPEND = insert(entries)


def write_commits(connection: Connection, commits: Sequence[Commit]) -> None:
    # In one order everywhere, so that two processes cannot deadlock over their rows.
    ordered = sorted(commits, key=lambda commit: commit.game_id)
    swaps = [
        {"game_id": c.game_id, "last_seq": c.seq - 1, "seq": c.seq, **c.progress} for c in ordered if c.seq
    ]
    if swaps and connection.execute(_SWAP, swaps).rowcount != len(swaps):
        raise Conflict
    _insert_games(connection, [commit for commit in ordered if not commit.seq])
    changes: Counter[tuple[str, str]] = Counter()
    for commit in ordered:
        if commit.listing is not None and commit.seq:
            connection.execute(update(games).where(games.c.id == commit.game_id), commit.listing)
            index_names(connection, commit.game_id, commit.listing)
        if commit.seats is not None and commit.seq:
            _index_players(connection, commit.game_id, commit.seats)
        if commit.tallies:
            changes.update(commit.tallies)
        for write in commit.extra_writes:
            write(connection)
    connection.execute(_APPEND, [commit.entry for commit in ordered])
    add_tallies(connection, changes)


def _insert_games(connection: Connection, new: Sequence[Commit]) -> None:
    """One statement a table, since a tournament's round makes 64 games while all others wait."""
    rows = {
        games: [{"id": c.game_id, "seq": 0, **c.progress, **(c.listing or {})} for c in new],
        name_tails: [row for c in new for row in tail_rows(c.game_id, c.listing or {})],
        player_games: [row for c in new for row in c.seats or ()],
    }
    for table, its_rows in rows.items():
        if its_rows:
            connection.execute(insert(table), its_rows)


def _index_players(connection: Connection, game_id: str, rows: Sequence[Row]) -> None:
    """Updates in place, since `hidden` is the player's to set."""
    gone = player_games.c.color.not_in([row["color"] for row in rows])
    connection.execute(delete(player_games).where(player_games.c.game_id == game_id, gone))
    if rows:
        statement = upsert(connection, player_games)
        changes = {name: statement.excluded[name] for name in rows[0]}
        connection.execute(
            statement.on_conflict_do_update(index_elements=["game_id", "color"], set_=changes), rows
        )


def delete_game(connection: Connection, game_id: str, seq: int, its_tallies: Tallies) -> None:
    """Removes a game that still stands at `seq`, with all that belongs to it."""
    if not connection.execute(delete(games).where(games.c.id == game_id, games.c.seq == seq)).rowcount:
        raise Conflict
    add_tallies(connection, {key: -count for key, count in its_tallies.items()})


def add_tallies(connection: Connection, changes: Tallies) -> None:
    rows = [
        {"name": name, "key": key, "count": count} for (name, key), count in sorted(changes.items()) if count
    ]
    if rows:
        statement = upsert(connection, tallies)
        total = tallies.c["count"] + statement.excluded["count"]
        connection.execute(
            statement.on_conflict_do_update(index_elements=["name", "key"], set_={"count": total}), rows
        )
