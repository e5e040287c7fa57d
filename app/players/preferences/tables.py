"""Defines the table of players' preferences."""

from sqlalchemy import Column, Table, Text

from app.players.identity.tables import player_key
from app.store.db.columns import Key, metadata

preferences = Table(
    "preferences",
    metadata,
    player_key(primary_key=True),
    Column("name", Key, primary_key=True),
    # The value is JSON, and only the pages know what it means.
    Column("value", Text, nullable=False),
)
