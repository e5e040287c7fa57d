"""Finds the games that a player has been in, and empties the reports and the admin's notes about them.

No text is searched for a name, since a name can be spelt in many ways and can be an ordinary word.
"""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select, update

from app.games.storage.tables import entries
from app.players.identity.tables import player_games
from app.players.moderation.tables import audit, reports
from app.rules.model.material import COLOR_NAMES

PLACEHOLDER = "…"
_FREE_TEXTS = ("note", "name", "earlier")


class Traces(NamedTuple):
    # Each seat that the player has held is a game's id and a colour.
    seats: set[tuple[str, int]]
    # These ids include deleted games.
    game_ids: set[str]


class Edit(NamedTuple):
    table: Table
    row_id: int
    values: dict[str, object]


def find_traces(connection: Connection, player_id: str) -> Traces:
    own = select(player_games.c.game_id, player_games.c.color).filter_by(player_id=player_id)
    seats = {(game_id, color) for game_id, color in connection.execute(own)}
    rows = _audit_rows(connection)
    seats |= _detached_seats(connection, player_id, rows)
    deleted = {row.game_id for row, detail in rows if _colors_in_deleted_game(detail, player_id)}
    return Traces(seats, {game_id for game_id, _ in seats} | deleted)


def find_edits(connection: Connection, player_id: str, traces: Traces, *, keep_id: bool) -> list[Edit]:
    """Lists the edits to the audit entries and reports that concern the player or one of their games.

    With `keep_id`, the rows go on naming the player, so that an erasure which is cut short finds them again.
    """
    edits = []
    for row, detail in _audit_rows(connection):
        own = row.player_id == player_id
        if own or row.game_id in traces.game_ids:
            detail |= {field: PLACEHOLDER for field in _FREE_TEXTS if detail.get(field)}
        for color in _colors_in_deleted_game(detail, player_id):
            detail["players"][color] = {"name": "", "id": player_id} if keep_id else {"name": ""}
        if own or detail != json.loads(row.detail):
            named = None if own and not keep_id else row.player_id
            edits.append(Edit(audit, row.id, {"detail": json.dumps(detail), "player_id": named}))
    for report in connection.execute(select(reports)):
        is_about = report.reported_id == player_id or (report.game_id, 1 - report.seat) in traces.seats
        if is_about or report.reporter_id == player_id or report.game_id in traces.game_ids:
            name = None if is_about else report.reported_name
            if (report.text, report.reported_name) != ("", name):
                edits.append(Edit(reports, report.id, {"text": "", "reported_name": name}))
    return edits


def _colors_in_deleted_game(detail: dict[str, Any], player_id: str) -> list[str]:
    return [color for color, player in detail.get("players", {}).items() if player.get("id") == player_id]


def write_edits(connection: Connection, edits: list[Edit]) -> None:
    for table, row_id, values in edits:
        connection.execute(update(table).filter_by(id=row_id), values)


def _audit_rows(connection: Connection) -> list[tuple[Any, dict[str, Any]]]:
    rows = connection.execute(select(audit).where(audit.c.action.not_in(("login", "prune"))))
    return [(row, json.loads(row.detail)) for row in rows]


def _detached_seats(
    connection: Connection, player_id: str, audit_rows: list[tuple[Any, dict[str, Any]]]
) -> set[tuple[str, int]]:
    """Finds the seats that the player lost, by a new link from the admin or by a merge with the opponent."""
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
