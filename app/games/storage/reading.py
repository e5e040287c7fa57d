"""Reading games and their logs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, func, select

from app.store.db.engine import is_sqlite
from app.store.db.prepared import Prepared, is_among_ids, number_for_id

from .tables import entries, games


def _by_id(column: ColumnElement[Any]) -> Prepared:
    return Prepared(lambda connection: select(games.c.id, column).where(is_among_ids(connection, games.c.id)))


def _events(*conditions: ColumnElement[bool]) -> Select[str]:
    return (
        select(entries.c.events)
        .where(entries.c.game_id == bindparam("id"), entries.c.first_event < bindparam("before"))
        .where(entries.c.events != "[]", *conditions)
        .order_by(entries.c.seq.desc())
        .limit(bindparam("limit"))
    )


def _changes(connection: Connection) -> Select[str, str, str]:
    """With a subquery, since PostgreSQL would read the whole log for a join."""
    known = number_for_id(connection, games.c.id)
    joined = func.group_concat if is_sqlite(connection) else func.string_agg
    events = select(joined(entries.c.events, "\n"))
    events = events.where(entries.c.game_id == games.c.id, entries.c.seq > known)
    query = select(games.c.id, case((games.c.seq > known, games.c.snapshot)), events.scalar_subquery())
    return query.where(is_among_ids(connection, games.c.id))


_SNAPSHOTS, _SEQS = _by_id(games.c.snapshot), _by_id(games.c.seq)
_CHANGES = Prepared(_changes)
_EVENTS = Prepared(lambda _: _events())
_EVENTS_OF_KIND = Prepared(lambda _: _events(entries.c.kind == bindparam("kind")))
_FLAGS = Prepared(
    lambda _: (
        select(games.c.id).where(games.c.flag_at <= bindparam("now")).order_by(games.c.flag_at).limit(500)
    )
)

# A game's snapshot, or None if it is gone, and the events of the entries that are new, in any order.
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
    return dict(_SNAPSHOTS.read(connection, ids)) if ids else {}


def listings_of(connection: Connection, game_id: str) -> list[dict[str, Any]]:
    """The game's row without its snapshot, if there is one."""
    query = select(*(column for column in games.c if column is not games.c.snapshot)).filter_by(id=game_id)
    return [dict(row) for row in connection.execute(query).mappings()]


def changes_since(connection: Connection, seqs: Mapping[str, int]) -> dict[str, Changes]:
    """Of those games that no longer stand at the given `seq`."""
    found: dict[str, Changes] = {game_id: (None, []) for game_id in seqs}
    numbers = msgspec.json.encode(seqs).decode()
    for game_id, snapshot, events in _CHANGES.read(connection, seqs, numbers=numbers):
        if snapshot is None:
            del found[game_id]
        else:
            found[game_id] = snapshot, events.split("\n") if events else []
    return found


def seqs_of(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    return dict(_SEQS.read(connection, ids))


def log_of(connection: Connection, game_id: str, last_seq: int) -> list[Entry]:
    query = select(*(entries.c[name] for name in Entry._fields))
    query = query.where(entries.c.game_id == game_id, entries.c.seq <= last_seq).order_by(entries.c.seq)
    return [Entry(*row) for row in connection.execute(query)]


def events_before(
    connection: Connection, game_id: str, before: int, limit: int, kind: str | None = None
) -> list[str]:
    """Enough entries' events to hold the last `limit` below the number `before`, oldest first."""
    query = _EVENTS_OF_KIND if kind else _EVENTS
    rows = query.read(connection, id=game_id, before=before, limit=limit, kind=kind)
    return [events for (events,) in reversed(rows)]


def accepted_request(connection: Connection, game_id: str, seat: int, request_id: str) -> Accepted | None:
    query = select(entries.c.request, entries.c.version).where(
        entries.c.game_id == game_id, entries.c.seat == seat, entries.c.request_id == request_id
    )
    row = connection.execute(query).first()
    return Accepted(*row) if row else None


def flags_due(connection: Connection, play_time: int) -> list[str]:
    return [game_id for (game_id,) in _FLAGS.read(connection, now=play_time)]
