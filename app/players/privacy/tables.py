"""Defines the tables of erasures: those under way, and those that a restored backup must repeat."""

from sqlalchemy import BigInteger, Column, Index, Table

from app.players.identity.tables import player_key
from app.store.db.columns import Key, metadata, partial_index

erasures = Table(
    "erasures",
    metadata,
    player_key(primary_key=True),
    # From this time on, any process may take the erasure over.
    Column("due_at", BigInteger, nullable=False),
)

# These players are gone, but a backup may still hold them. Each is known only by the hash of their id.
former_players = Table(
    "former_players",
    metadata,
    Column("id_hash", Key, primary_key=True),
    # This is the hash of the player whom they were merged into, or else their own.
    Column("became", Key, nullable=False),
    Column("erased_at", BigInteger),
    Index("former_players_by_successor", "became"),
    partial_index("former_players_by_erasure", "erased_at"),
)
