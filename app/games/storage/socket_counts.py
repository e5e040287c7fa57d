"""Stores how many sockets each process holds, at games' tables and of players anywhere."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from app.store.db.chunks import in_chunks, rows_among
from app.store.db.engine import is_sqlite, upsert
from app.store.tables import processes

from .reading import seqs_of
from .tables import connections, presence

Role = Literal["white", "black", "spectator", "person", "bot"]
SEATS: tuple[Role, Role] = ("white", "black")
AT_A_TABLE: tuple[Role, Role, Role] = (*SEATS, "spectator")
# A headcount holds the sockets of a game in the order of `AT_A_TABLE`.
Headcount = tuple[int, int, int]
NOBODY: Headcount = (0, 0, 0)


class Elsewhere(NamedTuple):
    """Holds a game's sockets on other processes, and the play time at which each seat last left."""

    headcount: Headcount = NOBODY
    left_at: tuple[int | None, int | None] = (None, None)


_columns = presence.c
_AMONG = _columns.id.in_(bindparam("ids"))
_IS_OWN = _columns.process_id == bindparam("process")
_OWN_SEATS = select(_columns.id, _columns.role).where(_AMONG, _IS_OWN, _columns.role.in_(SEATS))
_FORGET = delete(presence).where(_AMONG, _IS_OWN)
_OTHERS = select(*_columns["id", "role", "sockets"]).where(_AMONG, ~_IS_OWN, _columns.role.in_(AT_A_TABLE))
_DEPARTURES = (
    select(connections.c.game_id, connections.c.seat, func.max(connections.c.play_time))
    .where(connections.c.game_id.in_(bindparam("ids")), ~connections.c.online)
    .group_by(connections.c.game_id, connections.c.seat)
)


def report(
    connection: Connection, process_id: str, counts: Mapping[str, Mapping[Role, int]], at: int, play_time: int
) -> None:
    """Replaces what a process holds of these games and players, and logs the seats that came or left."""
    for ids in in_chunks(counts):
        own = {"ids": ids, "process": process_id}
        were_seated = {(game_id, role) for game_id, role in connection.execute(_OWN_SEATS, own)}
        connection.execute(_FORGET, own)
        rows = [
            {"id": each, "role": role, "process_id": process_id, "sockets": sockets}
            for each in ids
            for role, sockets in counts[each].items()
            if sockets
        ]
        log_rows = [
            {"game_id": game_id, "seat": seat, "online": is_seated, "at": at, "play_time": play_time}
            for game_id in seqs_of(connection, ids)
            for seat, role in enumerate(SEATS)
            if (is_seated := bool(counts[game_id].get(role))) != ((game_id, role) in were_seated)
        ]
        if rows:
            connection.execute(insert(presence), rows)
        if log_rows:
            connection.execute(insert(connections), log_rows)


def elsewhere(connection: Connection, process_id: str, ids: Collection[str]) -> dict[str, Elsewhere]:
    counts = {game_id: dict.fromkeys(AT_A_TABLE, 0) for game_id in ids}
    # A SQLite file has one server.
    if not is_sqlite(connection):
        for game_id, role, sockets in rows_among(connection, _OTHERS, ids, process=process_id):
            counts[game_id][role] += sockets
    left_at = {(game_id, seat): at for game_id, seat, at in rows_among(connection, _DEPARTURES, ids)}
    return {
        game_id: Elsewhere(
            (count["white"], count["black"], count["spectator"]),
            (left_at.get((game_id, 0)), left_at.get((game_id, 1))),
        )
        for game_id, count in counts.items()
    }


def players_elsewhere(
    connection: Connection, process_id: str, roles: Collection[Role], among: Collection[str] | None
) -> set[str]:
    query = select(_columns.id).where(_columns.process_id != process_id, _columns.role.in_(roles))
    rows = connection.execute(query) if among is None else rows_among(connection, query.where(_AMONG), among)
    return {player_id for (player_id,) in rows}


def connected_seats(connection: Connection, ids: Collection[str]) -> set[tuple[str, int]]:
    """Returns the games and colours that have a socket on any process, as of its last report."""
    query = select(_columns.id, _columns.role).where(_AMONG, _columns.role.in_(SEATS))
    return {(game_id, SEATS.index(role)) for game_id, role in rows_among(connection, query, ids)}


def count_connected(connection: Connection) -> dict[str, int]:
    """Counts the seats and the spectators of all processes. A seat with several tabs counts once."""
    seats = select(_columns.id, _columns.role).where(_columns.role.in_(SEATS)).distinct().subquery()
    watching = connection.scalar(select(func.sum(_columns.sockets)).filter_by(role="spectator"))
    seated = connection.execute(select(func.count()).select_from(seats)).scalar_one()
    return {"players": seated, "spectators": watching or 0}


def stay_alive(connection: Connection, process_id: str, play_time: int) -> bool:
    """Notes that the process is alive. Returns False if it is new or was taken for dead."""
    known = connection.scalar(select(processes.c.id).where(processes.c.id == process_id).with_for_update())
    statement = upsert(connection, processes).values(id=process_id, seen_at=play_time)
    connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_={"seen_at": play_time}))
    return known is not None


def silent_processes(connection: Connection, process_id: str, since: int) -> list[str]:
    query = select(processes.c.id).where(processes.c.id != process_id, processes.c.seen_at <= since)
    return list(connection.scalars(query))


def retire(connection: Connection, process_id: str, at: int, play_time: int) -> list[str]:
    """Forgets a process, and returns the ids that it held sockets for. Only the first caller gets any."""
    connection.execute(select(processes.c.id).filter_by(id=process_id).with_for_update())
    held = list(connection.scalars(select(_columns.id).filter_by(process_id=process_id).distinct()))
    report(connection, process_id, {each: {} for each in held}, at, play_time)
    connection.execute(delete(processes).filter_by(id=process_id))
    return held
