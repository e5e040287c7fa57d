"""Declares the lobby's tables."""

from sqlalchemy import BigInteger, Column, Index, Table, Text

from app.games.storage.tables import game_key
from app.players.identity.tables import player_key
from app.store.db.columns import Key, metadata, partial_index

# "Play anyone" has just sent these players to these invitations, and sends others elsewhere meanwhile.
lobby_holds = Table(
    "lobby_holds",
    metadata,
    game_key(),
    player_key(),
    Column("ends_at", BigInteger, nullable=False),
)

# The lobby lists these games.
lobby_games = Table(
    "lobby_games",
    metadata,
    game_key(),
    # The part is `live` or `days` for an invitation, and `playing` for a game that runs.
    Column("part", Text, nullable=False),
    Column("listed_at", BigInteger, nullable=False),
    # Only a `live` invitation names its host, since it is listed only while they are online.
    Column("host_id", Key),
    Index("lobby_games_by_part", "part", "listed_at"),
    partial_index("lobby_games_by_host", "host_id"),
)
