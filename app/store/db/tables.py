"""The schema. Times are milliseconds since 1970, in the server's time unless they say play time."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# Compared byte by byte on PostgreSQL as on SQLite, so that an index serves a search by prefix.
Key = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows by itself only in a column that is spelled INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def game_key(*, primary_key: bool = True) -> Column[str]:
    reference = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", Key, reference, primary_key=primary_key, nullable=False)


def player_key(name: str = "player_id", *, primary_key: bool = False) -> Column[str]:
    reference = ForeignKey("players.id", ondelete="CASCADE")
    return Column(name, Key, reference, primary_key=primary_key, nullable=False)


def device_key(*, primary_key: bool = False, nullable: bool = False) -> Column[str]:
    reference = ForeignKey("devices.id", ondelete="CASCADE")
    return Column("device_id", Key, reference, primary_key=primary_key, nullable=nullable)


def partial_index(name: str, *columns: str, unique: bool = False) -> Index:
    """Of the rows whose last column is set."""
    condition = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    # Of the last entry. Every write compares and swaps it.
    Column("seq", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The play time at which a flag falls.
    Column("flag_at", BigInteger),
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
    # The whole game as JSON, hands and seed included: what replaying the entries would give.
    Column("snapshot", Text, nullable=False),
    partial_index("games_by_flag", "flag_at"),
    partial_index("games_by_computer", "computer_since"),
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

# One row: up to when time is accounted for, and how much of it was outage.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
)

# One row. Every later release keeps it, since earlier ones read it to say why they refuse the database.
installation = Table(
    "installation",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    # The release that last migrated the database.
    Column("release", Text, nullable=False),
    # What was stored before then knew no lifetimes.
    Column("retention_since", BigInteger, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("started_at", BigInteger, primary_key=True, autoincrement=False),
    Column("ended_at", BigInteger, nullable=False),
)

processes = Table(
    "processes",
    metadata,
    Column("id", Key, primary_key=True),
    # In play time, so that an outage makes no process look dead.
    Column("seen_at", BigInteger, nullable=False),
)

# How many sockets each process holds for a game.
socket_counts = Table(
    "socket_counts",
    metadata,
    game_key(),
    Column("process_id", Key, primary_key=True),
    Column("white", Integer, nullable=False),
    Column("black", Integer, nullable=False),
    Column("spectators", Integer, nullable=False),
    Index("socket_counts_by_process", "process_id"),
)

# Each time that a seat came to a process or left it.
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

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

# One for each key that proves a player.
devices = Table(
    "devices",
    metadata,
    Column("id", Key, primary_key=True),
    player_key(),
    Column("key_hash", Key, nullable=False),
    # Like "Firefox, Android"; empty for a program.
    Column("label", Text, nullable=False),
    # The kind of code that added it; `first` if it came with the player.
    Column("added_by", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # When it last had a socket open, to the hour.
    Column("seen_at", BigInteger, nullable=False),
    Index("devices_by_key", "key_hash", unique=True),
    Index("devices_by_player", "player_id"),
)

# What adds a device to a player: a `code` of ten minutes, a `recovery` link, or one from the `admin`.
device_codes = Table(
    "device_codes",
    metadata,
    Column("code_hash", Key, primary_key=True),
    player_key(),
    Column("kind", Text, nullable=False),
    # The device that asked for a `code`.
    device_key(nullable=True),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    # The id of the device that used it up.
    Column("used_by", Key),
    Index("device_codes_by_player", "player_id"),
    Index("device_codes_by_device", "device_id"),
)

# Tokens that stand for a seat's own, for as long as the device that asked for them exists.
seat_links = Table(
    "seat_links",
    metadata,
    Column("token_hash", Key, primary_key=True),
    device_key(),
    Column("seat_hash", Text, nullable=False),
    Index("seat_links_by_device", "device_id"),
)

# Each player's games, written with the game's own row.
player_games = Table(
    "player_games",
    metadata,
    game_key(),
    Column("color", SmallInteger, primary_key=True, autoincrement=False),
    player_key(),
    Column("opponent_id", Key),
    Column("opponent_key", Key, nullable=False),
    Column("ended_at", BigInteger),
    # `win`, `draw` or `loss`, if the game is over and counts.
    Column("outcome", Text),
    # Set while the opponent offers a rematch.
    Column("offered_at", BigInteger),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Index("player_games_by_end", "player_id", "ended_at", "game_id"),
    Index("player_games_by_opponent", "player_id", "opponent_id", "outcome"),
    partial_index("player_games_by_offer", "player_id", "offered_at"),
)

# The players who have a socket open on each process. A SQLite file's one server needs no rows.
online_players = Table(
    "online_players",
    metadata,
    Column("player_id", Key, primary_key=True),
    Column("process_id", Key, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("bot", Boolean, nullable=False),
    Index("online_players_by_process", "process_id"),
)

# Devices that get messages about all their player's games.
device_subscriptions = Table(
    "device_subscriptions",
    metadata,
    device_key(primary_key=True),
    Column("endpoint", Key, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Index("device_subscriptions_by_endpoint", "endpoint", unique=True),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    game_key(),
    Column("seat", SmallInteger, primary_key=True, autoincrement=False),
    Column("endpoint", Key, primary_key=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Set if a player's device asked, by its key or by a link of its own.
    device_key(nullable=True),
    Index("push_subscriptions_by_device", "device_id"),
)

# The computer's winning chances for a finished game, as JSON.
analyses = Table("analyses", metadata, game_key(), Column("content", Text, nullable=False))

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
)

admin_sessions = Table(
    "admin_sessions",
    metadata,
    Column("key", Key, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Per address, and once for all together: when its wrong passwords will all be forgotten.
admin_logins = Table(
    "admin_logins",
    metadata,
    Column("address", Key, primary_key=True),
    Column("clear_at", BigInteger, nullable=False),
)

# What the admin did. It outlives a deleted game.
audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("source", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("game_id", Key),
    Column("detail", Text, nullable=False),
    Index("audit_by_game", "game_id", "id"),
)
