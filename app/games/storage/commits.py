"""Writing changes to games: many games in one transaction, each by compare-and-swap."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, bindparam, delete, insert, update

from app.admin.queries.name_tails import forget_names, index_names, tail_rows
from app.admin.tables import tallies
from app.players.identity.tables import player_games
from app.store.db.engine import upsert
from app.store.db.prepared import Prepared
from app.store.db.writer import Conflict, Write

from .tables import entries, games

Row = dict[str, Any]
Tallies = Mapping[tuple[str, str], int]


class Commit(NamedTuple):
    """One change to one game. With `seq` 0 it creates the game."""

    game_id: str
    seq: int
    # The columns of `games` that any change may move.
    progress: Row
    entry: Row
    # The other columns of `games`, if the status or a seat changed.
    listing: Mapping[str, Any] = MappingProxyType({})
    tallies: Tallies = MappingProxyType({})
    # What else must happen in the same transaction. It may raise Conflict.
    extra_writes: Sequence[Write] = ()
    # All the game's rows of `player_games`, if they may have changed.
    seats: Sequence[Row] | None = None
    # Whether the names in `listing` are new.
    renames: bool = False
    # The log's rows before `entry`, if one request made several changes.
    earlier_entries: Sequence[Row] = ()

    @property
    def key(self) -> str:
        return self.game_id

    @staticmethod
    def write_all(connection: Connection, writes: Sequence["Commit"]) -> None:
        write_commits(connection, writes)


def _add_to_tallies(connection: Connection) -> Insert:
    statement = upsert(connection, tallies)
    total = tallies.c["count"] + statement.excluded["count"]
    return statement.on_conflict_do_update(index_elements=["name", "key"], set_={"count": total})


def _put_seats(connection: Connection) -> Insert:
    """Updates in place, since `hidden` is the player's to set."""
    statement = upsert(connection, player_games)
    changes = {name: statement.excluded[name] for name in player_games.c.keys() if name != "hidden"}  # noqa: SIM118
    return statement.on_conflict_do_update(index_elements=["game_id", "color"], set_=changes)


_THE_GAME = update(games).where(games.c.id == bindparam("game_id"))
_SWAP = Prepared(lambda _: _THE_GAME.where(games.c.seq == bindparam("last_seq")))
_LIST = Prepared(lambda _: _THE_GAME)
_CREATE = Prepared(lambda _: insert(games))
_APPEND = Prepared(lambda _: insert(entries))
_ADD_TO_TALLIES = Prepared(_add_to_tallies)
_PUT_SEATS = Prepared(_put_seats)
_FREE_SEAT = Prepared(
    lambda _: delete(player_games).filter_by(game_id=bindparam("game_id"), color=bindparam("color"))
)


def write_commits(connection: Connection, commits: Sequence[Commit]) -> None:
    """One statement a table for all commits, since every game waits meanwhile."""
    # In one order everywhere, so that two processes cannot deadlock over their rows.
    ordered = sorted(commits, key=attrgetter("game_id"))
    swaps = [
        {"game_id": c.game_id, "last_seq": c.seq - 1 - len(c.earlier_entries), "seq": c.seq, **c.progress}
        for c in ordered
        if c.seq
    ]
    if _SWAP.run(connection, swaps) != len(swaps):
        raise Conflict
    if listed := [commit for commit in ordered if commit.listing]:
        _write_listings(connection, listed)
    for commit in ordered:
        for write in commit.extra_writes:
            write(connection)
    _APPEND.run(connection, [entry for c in ordered for entry in (*c.earlier_entries, c.entry)])
    if listed:
        changes: Counter[tuple[str, str]] = Counter()
        for commit in listed:
            changes.update(commit.tallies)
        add_tallies(connection, changes)


def _write_listings(connection: Connection, commits: Sequence[Commit]) -> None:
    new = [{"id": c.game_id, "seq": 0, **c.progress, **c.listing} for c in commits if not c.seq]
    _CREATE.run(connection, new)
    _LIST.run(connection, [{"game_id": c.game_id, **c.listing} for c in commits if c.seq])
    named = [commit for commit in commits if commit.renames]
    forget_names(connection, [commit.game_id for commit in named if commit.seq])
    index_names(connection, [row for commit in named for row in tail_rows(commit.game_id, commit.listing)])
    freed = [
        {"game_id": commit.game_id, "color": color}
        for commit in commits
        if commit.seq and commit.seats is not None
        for color in {0, 1} - {row["color"] for row in commit.seats}
    ]
    _FREE_SEAT.run(connection, freed)
    _PUT_SEATS.run(connection, [row for commit in commits for row in commit.seats or ()])


def delete_game(connection: Connection, game_id: str, seq: int, its_tallies: Tallies) -> None:
    """Removes a game that still stands at `seq`, with all that belongs to it."""
    if not connection.execute(delete(games).where(games.c.id == game_id, games.c.seq == seq)).rowcount:
        raise Conflict
    add_tallies(connection, {key: -count for key, count in its_tallies.items()})


def add_tallies(connection: Connection, changes: Tallies) -> None:
    rows = [
        {"name": name, "key": key, "count": count} for (name, key), count in sorted(changes.items()) if count
    ]
    _ADD_TO_TALLIES.run(connection, rows)
