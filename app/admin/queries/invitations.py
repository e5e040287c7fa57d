"""Finds games that never got a second player, whether their invitation still stands or was withdrawn."""

from collections.abc import Collection

from sqlalchemy import Connection, or_, select

from app.games.storage.tables import games

_UNTAKEN = or_(games.c.white_name.is_(None), games.c.black_name.is_(None))


def untaken_before(connection: Connection, time: int) -> list[str]:
    return list(connection.scalars(select(games.c.id).where(_UNTAKEN, games.c.created_at < time)))


def hold_untaken(connection: Connection, ids: Collection[str]) -> list[str]:
    """Returns the games that are still untaken. Nobody can join them until the transaction ends."""
    query = select(games.c.id).where(_UNTAKEN, games.c.id.in_(ids))
    return list(connection.scalars(query.order_by(games.c.id).with_for_update()))
