"""Keeps the audit log of what the admin did, when, and from where. Nothing removes a row."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select

from app.games.storage.reading import seqs_of
from app.players.identity.queries import players
from app.players.moderation.tables import audit


class AuditEntry(NamedTuple):
    at: int
    # The source is the admin's network address, or "command line".
    source: str
    action: str
    game_id: str | None
    detail: dict[str, Any]
    player_id: str | None = None

    def write(self, connection: Connection) -> None:
        connection.execute(insert(audit), self._asdict() | {"detail": json.dumps(self.detail)})


def latest_entries(
    connection: Connection,
    limit: int,
    *,
    before: int | None = None,
    game_id: str | None = None,
    player_id: str | None = None,
) -> list[dict[str, Any]]:
    """Returns the newest entries first. `before` is an entry's id."""
    query = select(audit).order_by(audit.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(audit.c.id < before)
    if game_id is not None:
        query = query.where(audit.c.game_id == game_id)
    if player_id is not None:
        query = query.where(audit.c.player_id == player_id)
    rows = connection.execute(query).mappings().all()
    kept = seqs_of(connection, {row.game_id for row in rows if row.game_id})
    known = players.find(connection, {row.player_id for row in rows if row.player_id})
    return [
        {name: value for name, value in row.items() if value is not None}
        | {"detail": json.loads(row.detail)}
        | ({"game_deleted": True} if row.game_id and row.game_id not in kept else {})
        | ({"player_name": known[row.player_id].name} if row.player_id in known else {})
        for row in rows
    ]
