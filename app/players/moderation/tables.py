"""Defines the tables of blocks, reports, sanctions, switches, admins and the audit log."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, SmallInteger, Table, Text

from app.games.storage.tables import game_key
from app.players.identity.tables import player_key
from app.store.db.columns import Key, Serial, metadata

blocks = Table(
    "blocks",
    metadata,
    player_key(primary_key=True),
    player_key("blocked_id", primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    # This is the blocked player's name at that time. A later name could be a message to their blocker.
    Column("name", Text, nullable=False, server_default=""),
    Index("blocks_by_blocked", "blocked_id"),
)

# A report outlives its game and both players.
reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", Key, nullable=False),
    # This is the reporter's colour.
    Column("seat", SmallInteger, nullable=False),
    Column("reporter_id", Key, ForeignKey("players.id", ondelete="SET NULL")),
    Column("reported_id", Key, ForeignKey("players.id", ondelete="SET NULL")),
    Column("text", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    # This is the name that the reported seat had when the report was made.
    Column("reported_name", Text),
    Index("reports_by_state", "closed_at", "id"),
    Index("reports_by_game", "game_id"),
    Index("reports_by_reporter", "reporter_id"),
    Index("reports_by_reported", "reported_id"),
)

sanctions = Table(
    "sanctions",
    metadata,
    player_key(primary_key=True),
    # The kind is `silence` or `suspension`.
    Column("kind", Key, primary_key=True),
    Column("note", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger),
)

# When the admin removes all of a player's messages, they are kept here while they can be put back.
removed_messages = Table(
    "removed_messages",
    metadata,
    game_key(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    player_key(),
    Column("text", Text, nullable=False),
    Column("removed_at", BigInteger, nullable=False),
    Index("removed_messages_by_player", "player_id"),
)

# Each switch that is on has a row.
switches = Table(
    "switches",
    metadata,
    Column("name", Key, primary_key=True),
    Column("notice", Text, nullable=False),
)

# The owner, who has the password, has made these players admins.
admins = Table("admins", metadata, player_key(primary_key=True), Column("since", BigInteger, nullable=False))

# This log of what the admin did outlives a deleted game.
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
    # This player acted as an admin. It is NULL for the owner, and empty once that player has been erased.
    Column("admin_id", Key),
    Index("audit_by_game", "game_id", "id"),
    Index("audit_by_player", "player_id", "id"),
)
