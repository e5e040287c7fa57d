"""Reading games and their logs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, case, select

from app.store.db.prepared import Prepared, is_among_ids
from app.store.db.tables import entries, games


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


_SNAPSHOTS, _SEQS = _by_id(games.c.snapshot), _by_id(games.c.seq)
_IS_NEW = and_(entries.c.game_id == games.c.id, entries.c.seq > bindparam("seq"))
_CHANGES = Prepared(
    lambda _: (
        select(entries.c.events, case((entries.c.seq == games.c.seq, games.c.snapshot)))
        .outerjoin_from(games, entries, _IS_NEW)
        .where(games.c.id == bindparam("id"))
        .order_by(entries.c.seq)
    )
)
_EVENTS = Prepared(lambda _: _events())
_EVENTS_OF_KIND = Prepared(lambda _: _events(entries.c.kind == bindparam("kind")))
_FLAGS = Prepared(
    lambda _: (
        select(games.c.id).where(games.c.flag_at <= bindparam("now")).order_by(games.c.flag_at).limit(500)
    )
)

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
    return dict(_SNAPSHOTS.read(connection, ids)) if ids else {}


def listings_of(connection: Connection, game_id: str) -> list[dict[str, Any]]:
    """The game's row without its snapshot, if there is one."""
    query = select(*(column for column in games.c if column is not games.c.snapshot)).filter_by(id=game_id)
    return [dict(row) for row in connection.execute(query).mappings()]


def changes_since(connection: Connection, seqs: Mapping[str, int]) -> dict[str, Changes]:
    """Of those games that no longer stand at the given `seq`."""
    found: dict[str, Changes] = {}
    for game_id, seq in seqs.items():
        rows = _CHANGES.read(connection, id=game_id, seq=seq)
        if not rows or rows[-1][1] is not None:
            found[game_id] = rows[-1][1] if rows else None, [events for events, _ in rows]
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
