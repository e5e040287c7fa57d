"""What all tables are made of."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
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
