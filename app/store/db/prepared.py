"""Statements that write many rows on the way of every action."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.dialects import sqlite

from .engine import is_sqlite

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """Compiled once for each database. Its rows then go to the driver as they are.

    So its values are numbers, text, booleans or None, and all come with the rows: it holds none of its own.
    """

    def __init__(self, build: Callable[[Connection], ClauseElement]) -> None:
        self._build = build
        self._compiled: dict[bool, str] = {}

    def run(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> int:
        """Every call's rows have the same keys. Returns how many rows of the table were written."""
        if not rows:
            return 0
        on_sqlite = is_sqlite(connection)
        if (sql := self._compiled.get(on_sqlite)) is None:
            dialect = _SQLITE if on_sqlite else connection.dialect
            compiled = self._build(connection).compile(
                dialect=dialect, column_keys=list(rows[0]), for_executemany=True
            )
            sql = self._compiled[on_sqlite] = str(compiled)
        return connection.exec_driver_sql(sql, rows).rowcount
