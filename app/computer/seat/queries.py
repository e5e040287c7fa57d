"""Finds the games that wait for the computer."""

from sqlalchemy import Connection, select

from app.games.storage.tables import games


def games_due(connection: Connection, before: int | None, limit: int) -> list[str]:
    """The longest waiting first."""
    since = games.c.computer_since
    query = select(games.c.id).where(since.is_not(None) if before is None else since <= before)
    return list(connection.scalars(query.order_by(since).limit(limit)))
