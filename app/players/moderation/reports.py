"""Stores what players have reported, and which reports the admin has closed."""

from typing import Any, cast

from sqlalchemy import Connection, Select, func, insert, or_, select, update

from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.rules.model.material import COLOR_NAMES

from .tables import reports
from .wire import Report

MAX_PER_SEAT = 10
_columns = reports.c


def add(connection: Connection, game: Game, color: int, text: str, now: int) -> None:
    """Stores a report, unless this seat has already sent the same text."""
    earlier = connection.scalars(select(_columns.text).filter_by(game_id=game.id, seat=color)).all()
    if text in earlier:
        return
    if len(earlier) >= MAX_PER_SEAT:
        raise Refusal("reports_full", f"a seat can report its game {MAX_PER_SEAT} times")
    reporter, reported = (game.player_ids[each] or None for each in (color, 1 - color))
    row = {"game_id": game.id, "seat": color, "reporter_id": reporter, "reported_id": reported}
    name = seat.name if (seat := game.holders[1 - color]) else None
    connection.execute(insert(reports), row | {"text": text, "created_at": now, "reported_name": name})


def queue(connection: Connection, limit: int, *, closed: bool, after: int | None) -> list[Report]:
    """Lists open reports from the oldest, or closed ones from the newest. `after` is a report's id."""
    query = select(reports).where(_columns.closed_at.is_not(None) if closed else _columns.closed_at.is_(None))
    if after is not None:
        query = query.where(_columns.id < after if closed else _columns.id > after)
    return _read(connection, query.order_by(_columns.id.desc() if closed else _columns.id).limit(limit))


def of_game(connection: Connection, game_id: str) -> list[Report]:
    return _read(connection, select(reports).filter_by(game_id=game_id).order_by(_columns.id))


def involving(connection: Connection, player_id: str, limit: int | None = None) -> list[Report]:
    query = select(reports).where(or_(_columns.reporter_id == player_id, _columns.reported_id == player_id))
    return _read(connection, query.order_by(_columns.id.desc()).limit(limit))


def count_open(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(_columns.closed_at.is_(None))).scalar_one()


def set_closed(connection: Connection, report_id: int, closed_at: int | None) -> Report | None:
    """Closes or reopens the report. Returns it as it was, or None if nothing has changed."""
    found = _read(connection, select(reports).filter_by(id=report_id).with_for_update())
    if not found:
        raise Refusal("not_found", "there is no report with this id")
    if ("closed_at" in found[0]) == (closed_at is not None):
        return None
    connection.execute(update(reports).filter_by(id=report_id), {"closed_at": closed_at})
    return found[0]


def carry_over(connection: Connection, kept: str, merged: str) -> None:
    for column in (_columns.reporter_id, _columns.reported_id):
        connection.execute(update(reports).where(column == merged).values({column: kept}))


def _read(connection: Connection, query: Select[Any]) -> list[Report]:
    rows = (dict(row) for row in connection.execute(query).mappings())
    named = ({"game": row.pop("game_id"), "by": COLOR_NAMES[row.pop("seat")], **row} for row in rows)
    return [cast(Report, {name: value for name, value in row.items() if value is not None}) for row in named]
