"""Defines the table of erasures that are under way."""

from sqlalchemy import BigInteger, Column, Table

from app.players.identity.tables import player_key
from app.store.db.columns import metadata

erasures = Table(
    "erasures",
    metadata,
    player_key(primary_key=True),
    # From this time on, any process may take the erasure over.
    Column("due_at", BigInteger, nullable=False),
)
