"""Finds and removes what has outlived its time, a small batch at once."""

from typing import Any

from sqlalchemy import Connection, delete, or_, select, tuple_, update

from app.games.storage.tables import entries, games
from app.store.tables import installation

from .lifetimes import Lifetime, Period

BATCH = 100


def retention_since(connection: Connection) -> int:
    since: int = connection.execute(select(installation.c.retention_since)).scalar_one()
    return since


def expired_keys(connection: Connection, lifetime: Lifetime, period: Period) -> list[tuple[Any, ...]]:
    query = select(*lifetime.table.primary_key).where(lifetime.expired(period)).limit(BATCH)
    return list(map(tuple, connection.execute(query)))


def expire(connection: Connection, lifetime: Lifetime, period: Period, keys: list[tuple[Any, ...]]) -> None:
    """Checks each row again as it expires, since it may have come into use after it was found."""
    _, table, expired, values = lifetime
    statement = update(table).values(values) if values else delete(table)
    connection.execute(statement.where(tuple_(*table.primary_key).in_(keys), expired(period)))


def old_invitations(connection: Connection, period: Period) -> list[str]:
    """Finds invitations that nobody took, whether they are still open or were withdrawn."""
    could_be = or_(games.c.status == "waiting", games.c.reason.in_(("aborted", "admin")))
    query = select(games.c.id).where(could_be, games.c.turns == 0, period.holds(games.c.created_at))
    return list(connection.scalars(query.limit(BATCH)))


def old_games(connection: Connection, period: Period) -> list[str]:
    query = select(games.c.id).where(period.holds(games.c.ended_at)).order_by(games.c.ended_at)
    return list(connection.scalars(query.limit(BATCH)))


def without_clock(connection: Connection, before: int, after: tuple[int, str]) -> list[Any]:
    """Returns the next games in play whose clock does not run, with their last action's time and version."""
    last = select(entries).where(
        entries.c.game_id == games.c.id, entries.c.kind.in_(("start", "action", "undo"))
    )
    last = last.order_by(entries.c.seq.desc()).limit(1)
    query = select(
        games.c.created_at,
        games.c.id,
        *(last.with_only_columns(entries.c[name]).scalar_subquery() for name in ("at", "version")),
    ).where(games.c.status == "playing", games.c.flag_at.is_(None), games.c.created_at < before)
    query = query.where(tuple_(games.c.created_at, games.c.id) > after)
    return list(connection.execute(query.order_by(games.c.created_at, games.c.id).limit(BATCH)))
