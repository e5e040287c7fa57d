"""Defines the tables of players' progress in the puzzles."""

from sqlalchemy import Column, Integer, Table, Text

from app.players.identity.tables import player_key
from app.store.db.columns import Key, metadata

puzzle_outcomes = Table(
    "puzzle_outcomes",
    metadata,
    player_key(primary_key=True),
    Column("puzzle_id", Key, primary_key=True),
    Column("outcome", Text, nullable=False),
)

# The player has solved the daily puzzle on each of these days, which count from 1970 in UTC.
puzzle_days = Table(
    "puzzle_days",
    metadata,
    player_key(primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
)
