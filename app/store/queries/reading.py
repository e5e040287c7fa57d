"""Reading games and their logs."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from app.store.db.tables import entries, games


class Entry(NamedTuple):
    """A row of the log."""

    seq: int
    at: int
    kind: str
    seat: int | None
    version: int
    actions: str
    first_event: int
    events: str
    detail: str | None


class Accepted(NamedTuple):
    """What a request said, and the version that it was answered with."""

    request: str
    version: int


def in_chunks(ids: Collection[str], size: int = 500) -> Iterator[Sequence[str]]:
    """Both databases limit the parameters of a statement."""
    listed = list(ids)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def snapshots_of(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(games.c.id, games.c.snapshot).where(games.c.id.in_(ids))
    return {row.id: row.snapshot for row in connection.execute(query)}


def listings_of(connection: Connection, game_id: str) -> list[dict[str, Any]]:
    """The game's row without its snapshot, if there is one."""
    query = select(*(column for column in games.c if column is not games.c.snapshot)).filter_by(id=game_id)
    return [dict(row) for row in connection.execute(query).mappings()]


def changes_since(connection: Connection, game_id: str, seq: int) -> tuple[str | None, list[str]] | None:
    """The game's snapshot (None if it is gone) and the events after `seq`; None if nothing has changed."""
    row = connection.execute(select(games.c.seq, games.c.snapshot).where(games.c.id == game_id)).first()
    if row is None:
        return None, []
    if row.seq <= seq:
        return None
    newer = select(entries.c.events).where(
        entries.c.game_id == game_id, entries.c.seq.between(seq + 1, row.seq)
    )
    return row.snapshot, list(connection.scalars(newer.order_by(entries.c.seq)))


def seqs_of(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(games.c.id, games.c.seq)
    return {
        row.id: row.seq
        for chunk in in_chunks(ids)
        for row in connection.execute(query.where(games.c.id.in_(chunk)))
    }


def log_of(connection: Connection, game_id: str, last_seq: int) -> list[Entry]:
    query = select(*(entries.c[name] for name in Entry._fields))
    query = query.where(entries.c.game_id == game_id, entries.c.seq <= last_seq).order_by(entries.c.seq)
    return [Entry(*row) for row in connection.execute(query)]


def events_before(
    connection: Connection, game_id: str, before: int, limit: int, kind: str | None = None
) -> list[str]:
    """Enough entries' events to hold the last `limit` below the number `before`, oldest first."""
    query = select(entries.c.events).where(entries.c.game_id == game_id, entries.c.first_event < before)
    if kind:
        query = query.where(entries.c.kind == kind)
    query = query.where(entries.c.events != "[]").order_by(entries.c.seq.desc()).limit(limit)
    return list(connection.scalars(query))[::-1]


def accepted_request(connection: Connection, game_id: str, seat: int, request_id: str) -> Accepted | None:
    query = select(entries.c.request, entries.c.version).where(
        entries.c.game_id == game_id, entries.c.seat == seat, entries.c.request_id == request_id
    )
    row = connection.execute(query).first()
    return Accepted(*row) if row else None


def flags_due(connection: Connection, play_time: int) -> list[str]:
    query = select(games.c.id).where(games.c.flag_at <= play_time).order_by(games.c.flag_at).limit(500)
    return list(connection.scalars(query))
