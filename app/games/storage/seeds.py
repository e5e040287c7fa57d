"""Keeps the seeds whose commitment has been handed out, until their game is created."""

from sqlalchemy import Connection, delete, insert, select

from app.store.db.writer import Conflict

from .tables import seeds

LIFETIME_MS = 24 * 3600 * 1000


def keep_seed(connection: Connection, commitment: str, seed: str, now: int) -> None:
    connection.execute(delete(seeds).where(seeds.c.created_at < now - LIFETIME_MS))
    connection.execute(insert(seeds), {"commitment": commitment, "seed": seed, "created_at": now})


def find_seed(connection: Connection, commitment: str, now: int) -> str | None:
    is_fresh = seeds.c.created_at >= now - LIFETIME_MS
    return connection.scalars(select(seeds.c.seed).where(seeds.c.commitment == commitment, is_fresh)).first()


def use_up_seed(connection: Connection, commitment: str) -> None:
    """Deletes the seed or raises Conflict. It is published after its game, so it must serve only one."""
    if not connection.execute(delete(seeds).where(seeds.c.commitment == commitment)).rowcount:
        raise Conflict
