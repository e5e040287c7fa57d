"""Defines the counters over the games between people."""

from sqlalchemy import BigInteger, Column, Table

from app.store.db.columns import Key, metadata

# The counters name no game and no player, so they stay when a game is deleted.
played_here = Table(
    "played_here",
    metadata,
    Column("name", Key, primary_key=True),
    Column("count", BigInteger, nullable=False),
)
