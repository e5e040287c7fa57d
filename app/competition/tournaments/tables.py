"""Declares the tables of tournaments."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from app.players.identity.tables import player_key
from app.store.db.columns import Key, metadata, partial_index

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Key, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("name_key", Key, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # The next round is to be paired at this play time.
    Column("due_at", BigInteger),
    # Until the tournament is over, these hold its time of creation if it is public, and its organiser.
    Column("listed_at", BigInteger),
    Column("run_by", Key),
    # These hold its date, and the time from which that date next calls for something.
    Column("starts_at", BigInteger),
    Column("wakes_at", BigInteger),
    # Its players were last told news at this time: a reminder, or that it is over.
    Column("news_at", BigInteger),
    # A public tournament that has winners ended at this time.
    Column("won_at", BigInteger),
    # This is the whole tournament as JSON. It names players only by their ids.
    Column("snapshot", Text, nullable=False),
    Index("tournaments_by_date", "created_at", "id"),
    partial_index("tournaments_by_due", "due_at"),
    partial_index("tournaments_by_waking", "wakes_at"),
    partial_index("tournaments_by_win", "won_at"),
    partial_index("tournaments_by_listing", "listed_at"),
    partial_index("tournaments_by_organiser", "run_by"),
)

# These players play in a tournament or organise it.
tournament_players = Table(
    "tournament_players",
    metadata,
    Column("tournament_id", Key, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    player_key(primary_key=True),
    Index("tournament_players_by_player", "player_id"),
)
