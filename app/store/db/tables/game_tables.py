"""Games, their logs, and what is derived from them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    text,
)

from .columns import Key, game_key, metadata, partial_index

games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    # Of the last entry. Every write compares and swaps it.
    Column("seq", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The play time at which a flag falls.
    Column("flag_at", BigInteger),
    # The play time by which the actor of a rated game must have played their first turn.
    Column("opening_due", BigInteger),
    # Set while the computer owes a decision or an answer.
    Column("computer_since", BigInteger),
    Column("turns", Integer, nullable=False),
    # These change only with the status, so that an action leaves their indexes alone.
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
    # True, or not set.
    Column("rated", Boolean),
    # The part of the lobby that lists the game, and since when; for a `live` invitation, whose it is.
    Column("lobby", Text),
    Column("listed_at", BigInteger),
    Column("host_id", Key),
    # The whole game as JSON, hands and seed included: what replaying the entries would give.
    Column("snapshot", Text, nullable=False),
    partial_index("games_by_flag", "flag_at"),
    partial_index("games_by_computer", "computer_since"),
    partial_index("games_by_opening", "opening_due"),
    partial_index("games_by_lobby", "lobby", "listed_at"),
    partial_index("games_by_host", "host_id"),
    partial_index("games_by_rated", "created_at", "id", "rated"),
    # With the names, so that a search for a common one reads nothing but this index.
    Index("games_by_date", "created_at", "id", "white_key", "black_key"),
    Index("games_by_status", "status", "created_at", "id"),
    Index("games_by_winner", "winner", "created_at", "id"),
    Index("games_by_reason", "reason", "created_at", "id"),
    Index("games_by_end", "ended_at", "id"),
    Index("games_by_length", "final_turns", "id"),
)

# Every tail of both players' search keys, so that an index finds any part of a name.
name_tails = Table(
    "name_tails",
    metadata,
    game_key(),
    Column("tail", Key, primary_key=True),
    Index("name_tails_by_tail", "tail", "game_id"),
    sqlite_with_rowid=False,
)

# Without a parameter, so that a query that says it can use the index of the chat.
IS_CHAT = text("kind = 'chat'")

# The log: one row for each change to a game, undone actions included.
entries = Table(
    "entries",
    metadata,
    game_key(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("seat", SmallInteger),
    Column("request_id", Key),
    # What the request said, to tell a repeat from a reused id.
    Column("request", Text),
    Column("version", Integer, nullable=False),
    # Separated by spaces, chance's too.
    Column("actions", Text, nullable=False),
    Column("first_event", Integer, nullable=False),
    # JSON, with the cards that were drawn.
    Column("events", Text, nullable=False),
    Column("detail", Text),
    partial_index("entries_by_request", "game_id", "seat", "request_id", unique=True),
    Index("entries_by_chat", "at", sqlite_where=IS_CHAT, postgresql_where=IS_CHAT),
    sqlite_with_rowid=False,
)

# Work that must follow a change, written in the change's transaction. It outlives a deleted game.
outbox = Table(
    "outbox",
    metadata,
    Column("consumer", Key, primary_key=True),
    Column("game_id", Key, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("payload", Text, nullable=False),
    # From then on any process may take it over.
    Column("due_at", BigInteger, nullable=False),
    Index("outbox_by_time", "due_at"),
)

# Seeds that were promised and have no game yet.
seeds = Table(
    "seeds",
    metadata,
    Column("commitment", Key, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("seeds_by_age", "created_at"),
)

# Counters over all games, so that an overview need not read them.
tallies = Table(
    "tallies",
    metadata,
    Column("name", Key, primary_key=True),
    Column("key", Key, primary_key=True),
    Column("count", BigInteger, nullable=False),
)

# The computer's winning chances for a finished game, as JSON.
analyses = Table("analyses", metadata, game_key(), Column("content", Text, nullable=False))
