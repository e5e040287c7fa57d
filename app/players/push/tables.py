"""Defines the tables of subscriptions to push messages."""

from sqlalchemy import BigInteger, Boolean, Column, Index, SmallInteger, Table, Text, false

from app.games.storage.tables import game_key
from app.players.identity.tables import device_key
from app.store.db.columns import Key, metadata

# These devices get messages about all their player's games.
device_subscriptions = Table(
    "device_subscriptions",
    metadata,
    device_key(primary_key=True),
    Column("endpoint", Key, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Index("device_subscriptions_by_endpoint", "endpoint", unique=True),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    game_key(),
    Column("seat", SmallInteger, primary_key=True, autoincrement=False),
    Column("endpoint", Key, primary_key=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # This is set if a player's device asked, by its key or by a link of its own.
    device_key(nullable=True),
    # A subscription that was made with a seat's link ends with the link, and no rematch inherits it.
    Column("by_link", Boolean, nullable=False, server_default=false()),
    Index("push_subscriptions_by_device", "device_id"),
)
