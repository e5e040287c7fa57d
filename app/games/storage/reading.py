"""Reads the rows of games and of their logs."""

from collections.abc import Collection, Mapping
from itertools import groupby
from operator import itemgetter

import msgspec
from sqlalchemy import ColumnElement, Connection, Integer, Select, Text, bindparam, case, cast, func, select
from sqlalchemy.dialects.postgresql import JSONB

from app.games.model.log import UNDO, Entry, Step, standing
from app.store.db.chunks import in_chunks, rows_among
from app.store.db.engine import is_sqlite

from .tables import entries, games

_AMONG = games.c.id.in_(bindparam("ids"))
_SNAPSHOTS, _SEQS = (select(games.c.id, column).where(_AMONG) for column in games.c["snapshot", "seq"])
_EVENTS = (
    select(entries.c.events)
    .where(entries.c.game_id == bindparam("id"), entries.c.first_event < bindparam("before"))
    .where(entries.c.events != "[]")
    .order_by(entries.c.seq.desc())
    .limit(bindparam("limit"))
)
_LOG = (
    select(*(entries.c[name] for name in Entry._fields))
    .where(entries.c.game_id == bindparam("id"), entries.c.seq <= bindparam("last_seq"))
    .order_by(entries.c.seq)
)
# An aggregate has no order. So each entry's line begins with its place, in a fixed number of digits.
_PLACE_DIGITS = 9
_LINE = cast(entries.c.seq + 10 ** (_PLACE_DIGITS - 1), Text) + case(
    (entries.c.kind == UNDO, UNDO), else_=entries.c.actions
)
_ACTIONS = (
    select(entries.c.game_id, func.aggregate_strings(_LINE, "\n"))
    .where(entries.c.game_id.in_(bindparam("ids")))
    .group_by(entries.c.game_id)
)
_STEPS = (
    select(entries.c.game_id, entries.c.kind, entries.c.seat, entries.c.actions)
    .where(entries.c.game_id.in_(bindparam("ids")))
    .order_by(entries.c.game_id, entries.c.seq)
)
_FLAGS = select(games.c.id).where(games.c.flag_at <= bindparam("now")).order_by(games.c.flag_at).limit(500)


def _changes(known: ColumnElement[int]) -> Select[str, str, str]:
    """Selects what is newer than the `known` seq. It uses a subquery, as a join would read the whole log."""
    events = select(func.aggregate_strings(entries.c.events, "\n"))
    events = events.where(entries.c.game_id == games.c.id, entries.c.seq > known)
    snapshot = case((games.c.seq > known, games.c.snapshot))
    return select(games.c.id, snapshot, events.scalar_subquery()).where(_AMONG)


# The known seqs come as one JSON object, so that the statement is the same for any number of games.
_SEQS_KNOWN = bindparam("seqs", type_=Text)
_CHANGES_ON_SQLITE = _changes(func.json_extract(_SEQS_KNOWN, "$." + games.c.id))
_CHANGES_ON_POSTGRESQL = _changes(cast(cast(_SEQS_KNOWN, JSONB).op("->>")(games.c.id), Integer))

# Changes are a game's snapshot, or None if it is gone, and its new entries' events in any order.
Changes = tuple[str | None, list[str]]


def snapshots_of(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    return dict(rows_among(connection, _SNAPSHOTS, ids))


def changes_since(connection: Connection, seqs: Mapping[str, int]) -> dict[str, Changes]:
    """Returns the changes of those games that no longer stand at the given `seq`."""
    found: dict[str, Changes] = {game_id: (None, []) for game_id in seqs}
    query = _CHANGES_ON_SQLITE if is_sqlite(connection) else _CHANGES_ON_POSTGRESQL
    for ids in in_chunks(seqs):
        known = msgspec.json.encode({game_id: seqs[game_id] for game_id in ids}).decode()
        for game_id, snapshot, events in connection.execute(query, {"ids": ids, "seqs": known}):
            if snapshot is None:
                del found[game_id]
            else:
                found[game_id] = snapshot, events.split("\n") if events else []
    return found


def seqs_of(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    return dict(rows_among(connection, _SEQS, ids))


def log_of(connection: Connection, game_id: str, last_seq: int) -> list[Entry]:
    return list(map(Entry._make, connection.execute(_LOG, {"id": game_id, "last_seq": last_seq}).all()))


def actions_of(connection: Connection, ids: Collection[str]) -> dict[str, list[str]]:
    """Returns the standing actions of the games that exist. That is far quicker than reading their logs."""
    return {
        game_id: standing(" ".join([line[_PLACE_DIGITS:] for line in sorted(lines.split("\n"))]))
        for game_id, lines in rows_among(connection, _ACTIONS, ids)
    }


def steps_of(connection: Connection, ids: Collection[str]) -> dict[str, list[Step]]:
    """Returns who did what in the games that exist."""
    return {key: list(rows) for key, rows in groupby(rows_among(connection, _STEPS, ids), itemgetter(0))}


def events_before(
    connection: Connection, game_id: str, before: int, limit: int, kind: str | None = None
) -> list[str]:
    """Returns the events of enough entries to hold the last `limit` below `before`, oldest first."""
    query = _EVENTS.where(entries.c.kind == kind) if kind else _EVENTS
    return list(connection.scalars(query, {"id": game_id, "before": before, "limit": limit}))[::-1]


def accepted_request(
    connection: Connection, game_id: str, seat: int, request_id: str
) -> tuple[str, int] | None:
    """Returns the content of the seat's request with this id, and the version that it was answered with."""
    query = select(entries.c.request, entries.c.version)
    row = connection.execute(query.filter_by(game_id=game_id, seat=seat, request_id=request_id)).first()
    return (row.request, row.version) if row else None


def flags_due(connection: Connection, play_time: int) -> list[str]:
    return list(connection.scalars(_FLAGS, {"now": play_time}))
