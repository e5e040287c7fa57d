"""Seeds whose commitment has been handed out, waiting for their game."""

from sqlalchemy import Connection, delete, insert, select

from app.store.db.writer import Conflict

from .tables import seeds

LIFETIME_MS = 24 * 3600 * 1000


def keep_seed(connection: Connection, commitment: str, seed: str, now: int) -> None:
    connection.execute(delete(seeds).where(seeds.c.created_at < now - LIFETIME_MS))
    connection.execute(insert(seeds), {"commitment": commitment, "seed": seed, "created_at": now})


def find_seed(connection: Connection, commitment: str, now: int) -> str | None:
    query = select(seeds.c.seed).where(
        seeds.c.commitment == commitment, seeds.c.created_at >= now - LIFETIME_MS
    )
    seed: str | None = connection.scalar(query)
    return seed


def use_up_seed(connection: Connection, commitment: str) -> None:
    """A seed is published when its game ends, so it must never serve a second one."""
    if not connection.execute(delete(seeds).where(seeds.c.commitment == commitment)).rowcount:
        raise Conflict
