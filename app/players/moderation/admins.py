"""Stores which players are admins."""

from sqlalchemy import Connection, delete, select

from app.store.db.engine import upsert

from .tables import admins


def since(connection: Connection, player_id: str) -> int | None:
    """Returns when the player was made an admin, or None if they are none."""
    time: int | None = connection.scalar(select(admins.c.since).filter_by(player_id=player_id))
    return time


def every(connection: Connection) -> list[str]:
    return list(connection.scalars(select(admins.c.player_id).order_by(admins.c.since)))


def set_admin(connection: Connection, player_id: str, now: int, *, is_admin: bool) -> bool:
    """Makes the player an admin or takes that back, and returns whether anything changed."""
    if (since(connection, player_id) is not None) == is_admin:
        return False
    add = upsert(connection, admins).values(player_id=player_id, since=now).on_conflict_do_nothing()
    connection.execute(add if is_admin else delete(admins).filter_by(player_id=player_id))
    return True
