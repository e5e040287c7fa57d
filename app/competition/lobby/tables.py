"""The lobby's tables."""

from sqlalchemy import BigInteger, Column, Table

from app.games.storage.tables import game_key
from app.players.identity.tables import player_key
from app.store.db.columns import metadata

# The invitation to which "Play anyone" has just sent a player. Others are sent elsewhere meanwhile.
lobby_holds = Table(
    "lobby_holds",
    metadata,
    game_key(),
    player_key(),
    Column("ends_at", BigInteger, nullable=False),
)
