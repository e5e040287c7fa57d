"""Finding a player's names, and taking them out of what others wrote and the audit log kept."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select, update

from app.rules.unstable import COLOR_NAMES
from app.store.db.tables import audit, entries, games, player_games, reports

PLACEHOLDER = "…"
# A shorter name cannot be told from an ordinary word.
_SHORTEST_NAME = 3
_FREE_TEXTS = ("note", "name", "earlier")

Scrub = Callable[[str], str]


class Traces(NamedTuple):
    """Where a player has been, and under which names."""

    # Game and colour.
    seats: set[tuple[str, int]]
    # Deleted ones too.
    game_ids: set[str]
    names: set[str]


class Edit(NamedTuple):
    table: Table
    row_id: int
    values: dict[str, object]


def scrubber(names: Collection[str]) -> Scrub:
    """Replaces whole names, whatever their case. Scripts without spaces have no edges of words to respect."""
    long_enough = sorted(
        (name for name in names if len(name.encode()) >= _SHORTEST_NAME), key=len, reverse=True
    )
    if not long_enough:
        return str
    pattern = re.compile(
        f"(?<![a-z0-9])(?:{'|'.join(map(re.escape, long_enough))})(?!(?!s\\b)[a-z0-9])", re.I
    )
    return lambda text: pattern.sub(PLACEHOLDER, text)


def find_traces(connection: Connection, player_id: str) -> Traces:
    own = select(player_games.c.game_id, player_games.c.color).filter_by(player_id=player_id)
    seats = {(game_id, color) for game_id, color in connection.execute(own)}
    rows = _audit_rows(connection)
    seats |= _detached_seats(connection, player_id, rows)
    traces = Traces(seats, {game_id for game_id, _ in seats}, set())
    for game_id, color in seats:
        traces.names.update(
            connection.scalars(select(games.c[f"{COLOR_NAMES[color]}_name"]).filter_by(id=game_id))
        )
    for row, detail in rows:
        seat = (row.game_id, COLOR_NAMES.index(detail["seat"])) if "seat" in detail else None
        if row.player_id == player_id or seat in seats:
            traces.names.add(detail.get("earlier", ""))
        for player in detail.get("players", {}).values():
            if player.get("id") == player_id:
                traces.names.add(player["name"])
                traces.game_ids.add(row.game_id)
    return traces._replace(names=set(filter(None, traces.names)))


def find_edits(connection: Connection, player_id: str, traces: Traces, *, keep_id: bool) -> list[Edit]:
    """Of the audit log and the reports, where they concern the player or one of their games."""
    scrub, edits = scrubber(traces.names), []
    for row, detail in _audit_rows(connection):
        own = row.player_id == player_id
        if own or row.game_id in traces.game_ids:
            detail |= {field: scrub(detail[field]) for field in _FREE_TEXTS if field in detail}
            detail |= {field: PLACEHOLDER for field in ("name", "earlier") if own and field in detail}
        for color, player in detail.get("players", {}).items():
            # A game that was deleted before its seat had a player is known by the name alone.
            if player.get("id", player_id if player["name"] in traces.names else None) == player_id:
                detail["players"][color] = {"name": ""}
        if own or detail != json.loads(row.detail):
            values = {
                "detail": json.dumps(detail),
                "player_id": None if own and not keep_id else row.player_id,
            }
            edits.append(Edit(audit, row.id, dict(values)))
    for report in connection.execute(select(reports)):
        concerned = player_id in (report.reporter_id, report.reported_id) or report.game_id in traces.game_ids
        if concerned and (text := scrub(report.text)) != report.text:
            edits.append(Edit(reports, report.id, {"text": text}))
    return edits


def write_edits(connection: Connection, edits: list[Edit]) -> None:
    for table, row_id, values in edits:
        connection.execute(update(table).filter_by(id=row_id), values)


def _audit_rows(connection: Connection) -> list[tuple[Any, dict[str, Any]]]:
    rows = connection.execute(select(audit).where(audit.c.action.not_in(("login", "prune"))))
    return [(row, json.loads(row.detail)) for row in rows]


def _detached_seats(
    connection: Connection, player_id: str, audit_rows: list[tuple[Any, dict[str, Any]]]
) -> set[tuple[str, int]]:
    """A seat loses its player by the admin's new link, and by a merge with its opponent."""
    seats = {
        (row.game_id, COLOR_NAMES.index(detail["seat"]))
        for row, detail in audit_rows
        if row.action == "seat_link" and row.player_id == player_id
    }
    own = player_games.c
    merged = select(entries.c.game_id, entries.c.seat).join(player_games, own.game_id == entries.c.game_id)
    merged = merged.where(own.player_id == player_id, own.opponent_id.is_(None), entries.c.kind == "transfer")
    seats |= {(game_id, color) for game_id, color in connection.execute(merged)}
    taken = select(own.player_id)
    return {
        (game_id, color)
        for game_id, color in seats
        if not connection.scalar(taken.filter_by(game_id=game_id, color=color))
    }
