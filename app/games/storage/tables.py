"""Defines the tables of games, their logs and their sockets."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    text,
)

from app.store.db.columns import Key, Serial, metadata, partial_index


def game_key(*, primary_key: bool = True) -> Column[str]:
    reference = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", Key, reference, primary_key=primary_key, nullable=False)


games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    # This is the `seq` of the last entry. Every write compares and swaps it.
    Column("seq", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The flag falls at this play time.
    Column("flag_at", BigInteger),
    # The actor of a rated game must have played their first turn by this play time.
    Column("opening_due", BigInteger),
    # This is set while the computer owes a decision or an answer.
    Column("computer_since", BigInteger),
    Column("turns", Integer, nullable=False),
    # These change only with the status or a seat, so that an action leaves their indexes alone.
    Column("status", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("white_name", Text),
    Column("black_name", Text),
    Column("white_key", Key),
    Column("black_key", Key),
    Column("winner", Text),
    Column("reason", Text),
    Column("final_turns", Integer),
    # This is true or NULL, so that its index holds only rated games.
    Column("rated", Boolean),
    # The snapshot is the whole game as JSON, hands and seed included. Replaying the entries gives the same.
    Column("snapshot", Text, nullable=False),
    partial_index("games_by_flag", "flag_at"),
    partial_index("games_by_computer", "computer_since"),
    partial_index("games_by_opening", "opening_due"),
    partial_index("games_by_rated", "created_at", "id", "rated"),
    # This index includes the names, so that a search for a common name reads nothing else.
    Index("games_by_date", "created_at", "id", "white_key", "black_key"),
    Index("games_by_status", "status", "created_at", "id"),
    Index("games_by_winner", "winner", "created_at", "id"),
    Index("games_by_reason", "reason", "created_at", "id"),
    Index("games_by_end", "ended_at", "id"),
    Index("games_by_length", "final_turns", "id"),
)

# The condition has no parameter, so that a query with it can use the partial index of the chat.
IS_CHAT = text("kind = 'chat'")

# The log has one row for each change to a game, undone actions included.
entries = Table(
    "entries",
    metadata,
    game_key(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("seat", SmallInteger),
    Column("request_id", Key),
    # The request's content tells a repeat from a reused id.
    Column("request", Text),
    Column("version", Integer, nullable=False),
    # The actions are separated by spaces, and include chance's.
    Column("actions", Text, nullable=False),
    Column("first_event", Integer, nullable=False),
    # The events are JSON, and show the cards that were drawn.
    Column("events", Text, nullable=False),
    Column("detail", Text),
    partial_index("entries_by_request", "game_id", "seat", "request_id", unique=True),
    Index("entries_by_chat", "at", sqlite_where=IS_CHAT, postgresql_where=IS_CHAT),
    sqlite_with_rowid=False,
)

# These seeds were promised, and have no game yet.
seeds = Table(
    "seeds",
    metadata,
    Column("commitment", Key, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("seeds_by_age", "created_at"),
)

# This table counts the sockets that each process holds, at games' tables and of players anywhere.
presence = Table(
    "presence",
    metadata,
    # The role is `white`, `black` or `spectator` with a game's id, and `person` or `bot` with a player's.
    Column("id", Key, primary_key=True),
    Column("role", Key, primary_key=True),
    Column("process_id", Key, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("sockets", Integer, nullable=False),
    Index("presence_by_process", "process_id"),
)

# This table logs each time that a seat connected to a process or left it.
connections = Table(
    "connections",
    metadata,
    Column("id", Serial, primary_key=True),
    game_key(primary_key=False),
    Column("seat", SmallInteger, nullable=False),
    Column("online", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("play_time", BigInteger, nullable=False),
    Index("connections_by_time", "at"),
    Index("connections_by_game", "game_id", "online", "seat", "play_time"),
)
