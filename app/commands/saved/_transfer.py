"""Copies a whole installation from SQLite to PostgreSQL, in one transaction."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
import psycopg
from sqlalchemy import Connection, Engine, Table, func, select, text
from sqlalchemy.exc import DBAPIError

from app.errors import UserError
from app.games.storage.tables import games
from app.players.identity.tables import players
from app.players.moderation.tables import audit
from app.store.db.engine import cause_of, writing
from app.tables import metadata

_BATCH = 5000
_OTHER_SERVERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = 'gamble-chess listener'"
)

# The callback gets the rows newly done and the total. Each row counts twice: copied, then read back.
Progress = Callable[[int, int], None]


def move(source: Engine, target: Engine, progress: Progress) -> dict[str, int]:
    """Copies all tables and returns their numbers of rows. If anything fails, the target stays as it was."""
    try:
        # The write lock keeps the admin's commands from changing the source meanwhile.
        with writing(source) as old, writing(target) as new:
            _claim(new)
            counts = {table.name: _count(old, table) for table in metadata.sorted_tables}
            total = 2 * sum(counts.values())
            for table in metadata.sorted_tables:
                _copy(old, new, table, lambda rows: progress(rows, total))
            new.execute(text("ANALYZE " + ", ".join(counts)))
            return counts
    except (DBAPIError, psycopg.Error) as error:
        cause = cause_of(error) if isinstance(error, DBAPIError) else str(error).partition("\n")[0]
        raise UserError(f"the move failed: {cause}") from None


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _claim(target: Connection) -> None:
    """Locks and empties the target, which may hold only the heartbeat and keys of a server without games."""
    if target.scalar(_OTHER_SERVERS):
        raise UserError("a server is using the target database; stop it first")
    names = ", ".join(metadata.tables)
    target.execute(text(f"LOCK TABLE {names}"))
    for table in (games, players, audit):
        if count := _count(target, table):
            raise UserError(f"the target database is not empty: its table {table.name} has {count:,} rows")
    target.execute(text(f"TRUNCATE {names}"))


def _copy(source: Connection, target: Connection, table: Table, advance: Callable[[int], None]) -> None:
    driver = target.connection.driver_connection
    assert driver is not None
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    difference = 0
    with driver.cursor().copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
        for row in _rows(source, table, advance):
            copy.write_row(row)
            difference += _fingerprint(row)
    if difference != sum(map(_fingerprint, _rows(target, table, advance))):
        raise UserError(f"the copy of the table {table.name} differs from its source; nothing was moved")
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))


def _rows(connection: Connection, table: Table, advance: Callable[[int], None]) -> Iterator[Sequence[Any]]:
    for batch in connection.execute(select(table).execution_options(yield_per=_BATCH)).partitions():
        yield from map(tuple, batch)
        advance(len(batch))


def _fingerprint(row: Sequence[Any]) -> int:
    """Hashes a row to a number. A table's sum of these does not depend on the order of its rows."""
    return int.from_bytes(hashlib.blake2b(msgspec.json.encode(row), digest_size=16).digest())
