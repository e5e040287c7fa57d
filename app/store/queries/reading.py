"""Reading games and their logs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, select

from app.store.db.tables import entries, games

# Statements on the way of a socket or an action are built once: that costs more than running them.
_SNAPSHOTS = select(games.c.id, games.c.snapshot).where(games.c.id.in_(bindparam("ids")))
_SEQS = select(games.c.id, games.c.seq).where(games.c.id.in_(bindparam("ids")))
_CHANGES = (
    select(entries.c.events, case((entries.c.seq == games.c.seq, games.c.snapshot)))
    .outerjoin_from(games, entries, and_(entries.c.game_id == games.c.id, entries.c.seq > bindparam("seq")))
    .where(games.c.id == bindparam("id"))
    .order_by(entries.c.seq)
)
_EVENTS = (
    select(entries.c.events)
    .where(entries.c.game_id == bindparam("id"), entries.c.first_event < bindparam("before"))
    .where(entries.c.events != "[]")
    .order_by(entries.c.seq.desc())
    .limit(bindparam("limit"))
)
_FLAGS = select(games.c.id).where(games.c.flag_at <= bindparam("now")).order_by(games.c.flag_at).limit(500)

# A game's snapshot, or None if it is gone, and the events of the entries that are new.
Changes = tuple[str | None, list[str]]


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
    return dict(connection.execute(_SNAPSHOTS, {"ids": list(ids)}).all()) if ids else {}


def listings_of(connection: Connection, game_id: str) -> list[dict[str, Any]]:
    """The game's row without its snapshot, if there is one."""
    query = select(*(column for column in games.c if column is not games.c.snapshot)).filter_by(id=game_id)
    return [dict(row) for row in connection.execute(query).mappings()]


def changes_since(connection: Connection, seqs: Mapping[str, int]) -> dict[str, Changes]:
    """Of those games that no longer stand at the given `seq`."""
    found: dict[str, Changes] = {}
    for game_id, seq in seqs.items():
        rows = connection.execute(_CHANGES, {"id": game_id, "seq": seq}).all()
        if not rows or rows[-1][1] is not None:
            found[game_id] = rows[-1][1] if rows else None, [events for events, _ in rows]
    return found


def seqs_of(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    return dict(row for chunk in in_chunks(ids) for row in connection.execute(_SEQS, {"ids": chunk}).all())


def log_of(connection: Connection, game_id: str, last_seq: int) -> list[Entry]:
    query = select(*(entries.c[name] for name in Entry._fields))
    query = query.where(entries.c.game_id == game_id, entries.c.seq <= last_seq).order_by(entries.c.seq)
    return [Entry(*row) for row in connection.execute(query)]


def events_before(
    connection: Connection, game_id: str, before: int, limit: int, kind: str | None = None
) -> list[str]:
    """Enough entries' events to hold the last `limit` below the number `before`, oldest first."""
    query = _EVENTS.where(entries.c.kind == kind) if kind else _EVENTS
    return list(connection.scalars(query, {"id": game_id, "before": before, "limit": limit}))[::-1]


def accepted_request(connection: Connection, game_id: str, seat: int, request_id: str) -> Accepted | None:
    query = select(entries.c.request, entries.c.version).where(
        entries.c.game_id == game_id, entries.c.seat == seat, entries.c.request_id == request_id
    )
    row = connection.execute(query).first()
    return Accepted(*row) if row else None


def flags_due(connection: Connection, play_time: int) -> list[str]:
    return list(connection.scalars(_FLAGS, {"now": play_time}))
