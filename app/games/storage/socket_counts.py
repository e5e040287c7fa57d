"""Who is connected to which game, over all processes."""

from collections.abc import Collection, Mapping
from operator import add
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, func, insert, select

from app.store.db.engine import is_sqlite, upsert
from app.store.db.prepared import Prepared, is_among_ids
from app.store.tables import processes

from .reading import seqs_of
from .tables import connections, socket_counts

# Sockets of White, of Black and of spectators.
Headcount = tuple[int, int, int]
NOBODY: Headcount = (0, 0, 0)


class Elsewhere(NamedTuple):
    """The sockets that other processes hold, and the play time at which each seat last left any."""

    headcount: Headcount = NOBODY
    left_at: tuple[int | None, int | None] = (None, None)


def _counts(connection: Connection, whose: ColumnElement[bool]) -> Select[str, int, int, int]:
    query = select(*socket_counts.c["game_id", "white", "black", "spectators"])
    return query.where(whose, is_among_ids(connection, socket_counts.c.game_id))


_OWN = Prepared(lambda connection: _counts(connection, socket_counts.c.process_id == bindparam("process")))
_OTHERS = Prepared(lambda connection: _counts(connection, socket_counts.c.process_id != bindparam("process")))
_DEPARTURES = Prepared(
    lambda connection: (
        select(connections.c.game_id, connections.c.seat, func.max(connections.c.play_time))
        .where(is_among_ids(connection, connections.c.game_id), ~connections.c.online)
        .group_by(connections.c.game_id, connections.c.seat)
    )
)
_FORGET = Prepared(
    lambda _: delete(socket_counts).filter_by(
        game_id=bindparam("game_id"), process_id=bindparam("process_id")
    )
)
_COUNT = Prepared(lambda _: insert(socket_counts))
_LOG = Prepared(lambda _: insert(connections))


def report(
    connection: Connection, process_id: str, headcounts: Mapping[str, Headcount], at: int, play_time: int
) -> None:
    """Replaces what a process holds of these games, and logs the seats that came or left."""
    before = {game_id: counts for game_id, *counts in _OWN.read(connection, headcounts, process=process_id)}
    existing = seqs_of(connection, headcounts)
    _FORGET.run(connection, [{"game_id": game_id, "process_id": process_id} for game_id in before])
    rows = [
        {
            "game_id": game_id,
            "process_id": process_id,
            "white": white,
            "black": black,
            "spectators": spectators,
        }
        for game_id, (white, black, spectators) in headcounts.items()
        if game_id in existing and (white or black or spectators)
    ]
    log_rows = [
        {"game_id": game_id, "seat": seat, "online": bool(count[seat]), "at": at, "play_time": play_time}
        for game_id, count in headcounts.items()
        for seat in (0, 1)
        if game_id in existing and bool(count[seat]) != bool(before.get(game_id, NOBODY)[seat])
    ]
    _COUNT.run(connection, rows)
    _LOG.run(connection, log_rows)


def elsewhere(connection: Connection, process_id: str, ids: Collection[str]) -> dict[str, Elsewhere]:
    found = dict.fromkeys(ids, Elsewhere())
    # A SQLite file has one server.
    for game_id, *held in () if is_sqlite(connection) else _OTHERS.read(connection, ids, process=process_id):
        white, black, spectators = map(add, found[game_id].headcount, held)
        found[game_id] = Elsewhere((white, black, spectators))
    for game_id, seat, left_at in _DEPARTURES.read(connection, ids):
        headcount, (white_left, black_left) = found[game_id]
        found[game_id] = Elsewhere(headcount, (white_left, left_at) if seat else (left_at, black_left))
    return found


def connected_seats(connection: Connection, ids: Collection[str]) -> set[tuple[str, int]]:
    """The games and colours that have a socket on any process, as of its last report."""
    columns = socket_counts.c
    rows = connection.execute(
        select(columns.game_id, columns.white, columns.black).where(columns.game_id.in_(ids))
    )
    return {(game_id, color) for game_id, *counts in rows for color, count in enumerate(counts) if count}


def stay_alive(connection: Connection, process_id: str, play_time: int) -> bool:
    """False if the process is new, or was taken for dead: it must report all its games again."""
    known = connection.scalar(select(processes.c.id).where(processes.c.id == process_id).with_for_update())
    statement = upsert(connection, processes).values(id=process_id, seen_at=play_time)
    connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_={"seen_at": play_time}))
    return known is not None


def silent_processes(connection: Connection, process_id: str, since: int) -> list[str]:
    query = select(processes.c.id).where(processes.c.id != process_id, processes.c.seen_at <= since)
    return list(connection.scalars(query))


def retire(connection: Connection, process_id: str, at: int, play_time: int) -> list[str]:
    """Forgets a process, and returns the games that it held sockets of. Of two callers, one gets them."""
    if not connection.execute(delete(processes).where(processes.c.id == process_id)).rowcount:
        return []
    held = connection.scalars(select(socket_counts.c.game_id).filter_by(process_id=process_id))
    emptied = dict.fromkeys(held, NOBODY)
    report(connection, process_id, emptied, at, play_time)
    return list(emptied)
