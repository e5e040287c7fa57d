"""Defines the tables of the installation, its time, its processes and the outbox."""

from sqlalchemy import BigInteger, Column, Index, Integer, SmallInteger, Table, Text

from app.store.db.columns import Key, metadata

# The only row says up to when time is accounted for, and how much of that time was outage.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger, nullable=False),
    Column("lost", BigInteger, nullable=False),
)

# This table has one row. It must stay, because older releases read it to explain their refusal.
installation = Table(
    "installation",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    # This release last migrated the database.
    Column("release", Text, nullable=False),
    # Lifetimes have applied since this time. What is older was stored without one.
    Column("retention_since", BigInteger, nullable=False),
    # This random tag is part of the cookies' names, because browsers share cookies between a host's ports.
    Column("tag", Text, nullable=False, server_default=""),
    # scripts/dump notes here when it last backed up a PostgreSQL database.
    Column("dumped_at", BigInteger),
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
    # This is play time, so that an outage makes no process look dead.
    Column("seen_at", BigInteger, nullable=False),
)

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
)

# A job is written in the transaction of the change that it follows. It outlives a deleted game.
# `game_id` may also be a tournament's id.
outbox = Table(
    "outbox",
    metadata,
    Column("consumer", Key, primary_key=True),
    Column("game_id", Key, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("payload", Text, nullable=False),
    # From this time on, any process may take the job over.
    Column("due_at", BigInteger, nullable=False),
    # This counts how often the job has been taken over.
    Column("retries", Integer, nullable=False, server_default="0"),
    Index("outbox_by_time", "due_at"),
)
