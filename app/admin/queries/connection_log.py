"""Reads when a game's players came and went, and when the server was away."""

from sqlalchemy import Connection, select

from app.games.storage.tables import connections
from app.store.tables import outages

# Only the latest connections and outages are listed, as a phone on a train can reconnect without end.
MAX_LISTED = 2000


def connections_of(connection: Connection, game_id: str) -> list[tuple[int, int, bool]]:
    """Returns the time, the seat and whether it went online, the oldest first."""
    query = select(connections.c.at, connections.c.seat, connections.c.online)
    query = query.where(connections.c.game_id == game_id).order_by(connections.c.id.desc()).limit(MAX_LISTED)
    return [(at, seat, online) for at, seat, online in connection.execute(query)][::-1]


def outages_between(connection: Connection, start: int, end: int | None) -> list[tuple[int, int]]:
    query = select(outages).where(outages.c.ended_at > start)
    if end is not None:
        query = query.where(outages.c.started_at < end)
    query = query.order_by(outages.c.started_at.desc()).limit(MAX_LISTED)
    return [(row.started_at, row.ended_at) for row in connection.execute(query)][::-1]
