"""Declares the tables of ratings, and of the results that they follow from."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, SmallInteger, Table

from app.players.identity.tables import player_key
from app.store.db.columns import Key, Serial, metadata


def _standing() -> list[Column[Any]]:
    """Returns the columns of a rating after a game, with that game's end and the number of rated games."""
    return [
        Column("value", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("at", BigInteger, nullable=False),
        Column("games", Integer, nullable=False),
    ]


ratings = Table(
    "ratings",
    metadata,
    player_key(primary_key=True),
    *_standing(),
    # Until this time the player counts as established on the leaderboard.
    Column("established_until", BigInteger),
    Index("ratings_by_value", "value", "established_until"),
)

# Each player of a counted game has a row, in the order of counting. The rows outlive a deleted game.
rated_results = Table(
    "rated_results",
    metadata,
    Column("id", Serial, primary_key=True),
    player_key(),
    Column("game_id", Key, nullable=False),
    Column("color", SmallInteger, nullable=False),
    Column("score", Double, nullable=False),
    Column("opponent_value", Double, nullable=False),
    Column("opponent_deviation", Double, nullable=False),
    *_standing(),
    Column("change", Integer, nullable=False),
    Column("voided", Boolean, nullable=False),
    # This tells opponents apart, by a player's id, a computer's level or an erased player's stand-in.
    Column("opponent", Key, nullable=False, server_default=""),
    Index("rated_results_by_opponent", "opponent"),
    Index("rated_results_by_player", "player_id", "id"),
    Index("rated_results_by_game", "game_id"),
)

# A row is added each time that a player aborts a rated game after the deal.
rated_aborts = Table(
    "rated_aborts",
    metadata,
    Column("id", Serial, primary_key=True),
    player_key(),
    Column("at", BigInteger, nullable=False),
    Index("rated_aborts_by_player", "player_id"),
)
