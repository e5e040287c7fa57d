"""The installation, its time, its processes and their sockets."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
)

from .columns import Key, Serial, game_key, metadata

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
    # Random. It is part of the cookies' names, because browsers share cookies between the ports of a host.
    Column("tag", Text, nullable=False, server_default=""),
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

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
)
