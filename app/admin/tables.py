"""Declares the tables of the admin's sessions, and of what the admin searches and counts."""

from sqlalchemy import BigInteger, Column, Index, Table

from app.games.storage.tables import game_key
from app.store.db.columns import Key, metadata

admin_sessions = Table(
    "admin_sessions",
    metadata,
    Column("key", Key, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)

# A row says when all wrong passwords from an address will be forgotten. One row is for all addresses.
admin_logins = Table(
    "admin_logins",
    metadata,
    Column("address", Key, primary_key=True),
    Column("clear_at", BigInteger, nullable=False),
)

# This holds every suffix of both players' search keys, so that an index finds any part of a name.
name_tails = Table(
    "name_tails",
    metadata,
    game_key(),
    Column("tail", Key, primary_key=True),
    Index("name_tails_by_tail", "tail", "game_id"),
    sqlite_with_rowid=False,
)

# These counters cover all games, so that an overview need not read the games.
tallies = Table(
    "tallies",
    metadata,
    Column("name", Key, primary_key=True),
    Column("key", Key, primary_key=True),
    Column("count", BigInteger, nullable=False),
)
