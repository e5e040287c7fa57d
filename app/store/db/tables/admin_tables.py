"""The admin's sessions and the audit log."""

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Table,
    Text,
)

from .columns import Key, Serial, metadata

admin_sessions = Table(
    "admin_sessions",
    metadata,
    Column("key", Key, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Per address, and once for all together: when its wrong passwords will all be forgotten.
admin_logins = Table(
    "admin_logins",
    metadata,
    Column("address", Key, primary_key=True),
    Column("clear_at", BigInteger, nullable=False),
)

# What the admin did. It outlives a deleted game.
audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("source", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("game_id", Key),
    Column("detail", Text, nullable=False),
    Column("player_id", Key),
    Index("audit_by_game", "game_id", "id"),
    Index("audit_by_player", "player_id", "id"),
)
