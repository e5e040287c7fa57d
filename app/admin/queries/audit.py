"""Keeps the audit log of what the admin did, when, and from where. Nothing removes a row."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from app.games.storage.reading import seqs_of
from app.players.identity.events import PlayerErased, PlayersMerged
from app.players.identity.queries import players
from app.players.moderation.tables import audit


class Source(NamedTuple):
    """Says who acted, and from where."""

    # This is a network address, or "command line".
    address: str
    # This is the id of a player who is an admin, or None for the owner.
    admin_id: str | None = None


COMMAND_LINE = Source("command line")


class AuditEntry(NamedTuple):
    at: int
    source: Source
    action: str
    game_id: str | None
    detail: dict[str, Any]
    player_id: str | None = None

    def write(self, connection: Connection) -> None:
        columns = {
            "source": self.source.address,
            "admin_id": self.source.admin_id,
            "detail": json.dumps(self.detail),
        }
        connection.execute(insert(audit), self._asdict() | columns)


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for _, kept, merged in events:
        connection.execute(update(audit).filter_by(admin_id=merged.id).values(admin_id=kept.id))


def forget_admin(connection: Connection, events: Sequence[PlayerErased]) -> None:
    for _, player_id in events:
        connection.execute(update(audit).filter_by(admin_id=player_id).values(admin_id=""))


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
    known = players.find(connection, {each for row in rows for each in (row.player_id, row.admin_id) if each})
    return [
        {name: value for name, value in row.items() if value is not None}
        | {"detail": json.loads(row.detail)}
        | ({"game_deleted": True} if row.game_id and row.game_id not in kept else {})
        | ({"player_name": known[row.player_id].name} if row.player_id in known else {})
        | ({"admin_name": known[row.admin_id].name} if row.admin_id in known else {})
        for row in rows
    ]
