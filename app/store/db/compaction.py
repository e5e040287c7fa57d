"""Rebuilds a SQLite file after an erasure.

SQLite overwrites what is deleted, but moving rows between pages can leave stray copies that only a rebuild
removes. The request for a rebuild is kept in the file's `user_version`, so that it survives a crash.
"""

import logging

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from .engine import cause_of, is_sqlite

logger = logging.getLogger(__name__)

# All games wait during a rebuild, about 10 ms for each megabyte. A larger file waits for a quiet moment.
SMALL_FILE_BYTES = 30_000_000


def ask_for_compaction(connection: Connection) -> None:
    """Requests a rebuild. Call it in the transaction that finishes the erasure."""
    if is_sqlite(connection):
        connection.exec_driver_sql("PRAGMA user_version = 1")


def compact_if_asked(connection: Connection, *, is_quiet: bool) -> None:
    def pragma(name: str) -> int:
        return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    is_small = pragma("page_count") * pragma("page_size") <= SMALL_FILE_BYTES
    if pragma("user_version") and (is_quiet or is_small):
        compact(connection)
        connection.exec_driver_sql("PRAGMA user_version = 0")
    # SQLite has committed each statement by itself. This only ends the transaction that SQLAlchemy assumes.
    connection.rollback()


def compact(connection: Connection) -> None:
    """Rebuilds the file. A failure is only logged, because trying again would hold up the games."""
    try:
        connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        logger.warning("The database could not be compacted: %s", cause_of(error))
