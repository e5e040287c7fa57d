"""The tables of the installation, its time, its processes and the outbox."""

from sqlalchemy import BigInteger, Column, Index, Integer, SmallInteger, Table, Text

from app.store.db.columns import Key, metadata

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

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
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
