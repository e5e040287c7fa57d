"""Defines the metadata and the column types that all tables share.

Times are milliseconds since 1970, in the server's time unless a comment says play time.
"""

from sqlalchemy import BigInteger, Index, Integer, MetaData, Text, text

metadata = MetaData()

# A key is compared byte by byte on PostgreSQL as on SQLite, so that an index serves a prefix search.
Key = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows by itself only in a column that is spelled INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def partial_index(name: str, *columns: str, unique: bool = False) -> Index:
    """Indexes only the rows in which the last of the columns is set."""
    condition = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)
