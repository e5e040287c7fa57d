"""Statements on the way of every action or socket. Building one costs more than running it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Integer,
    Select,
    Text,
    UpdateBase,
    any_,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy.dialects.postgresql import JSONB

from .engine import DriverCursor, is_sqlite

Values = Mapping[str, Any]


class _Compiled(NamedTuple):
    sql: str
    # What the statement holds itself, such as a limit.
    constants: Values
    # Puts values in the form that the driver takes.
    arrange: Callable[[Values], Any]


class Prepared:
    """Compiled once for each database. Values and results then pass to and from the driver as they are.

    So they are numbers, text or None. A boolean may be written, but SQLite returns it as a number.
    """

    def __init__(self, build: Callable[[Connection], Select[*tuple[Any, ...]] | UpdateBase]) -> None:
        self._build = build
        self._compiled: dict[bool, _Compiled] = {}

    def run(self, connection: Connection, rows: Sequence[Values]) -> int:
        """Every call's rows have the same keys, and hold all values. Returns how many rows were written."""
        if not rows:
            return 0
        sql, _, arrange = self._compile(connection, rows[0])
        assert connection.in_transaction()
        with DriverCursor(connection) as cursor:
            # psycopg's `executemany` sets up a pipeline, which one row does not repay.
            if len(rows) == 1:
                cursor.execute(sql, arrange(rows[0]))
            else:
                cursor.executemany(sql, [*map(arrange, rows)])
            return cursor.rowcount

    def read(
        self, connection: Connection, ids: Collection[str] | None = None, **values: object
    ) -> Sequence[Any]:
        """Returns tuples. `ids` are for `is_among_ids`."""
        if ids is not None:
            values["ids"] = msgspec.json.encode([*ids]).decode() if is_sqlite(connection) else [*ids]
        sql, constants, arrange = self._compile(connection, ())
        with DriverCursor(connection) as cursor:
            cursor.execute(sql, arrange({**constants, **values}))
            return cursor.fetchall()

    def _compile(self, connection: Connection, columns: Collection[str]) -> _Compiled:
        on_sqlite = is_sqlite(connection)
        if on_sqlite not in self._compiled:
            compiled = self._build(connection).compile(
                dialect=connection.dialect, column_keys=[*columns], for_executemany=True
            )
            # For each value that is bound by name, sqlite3 would let go of the interpreter's lock.
            arrange = _in_order(compiled.positiontup or ()) if on_sqlite else dict
            self._compiled[on_sqlite] = _Compiled(str(compiled), compiled.params, arrange)
        return self._compiled[on_sqlite]


def _in_order(names: Sequence[str]) -> Callable[[Values], Any]:
    return itemgetter(*names) if len(names) > 1 else lambda values: tuple(values[name] for name in names)


def is_among_ids(connection: Connection, column: ColumnElement[str]) -> ColumnElement[bool]:
    """With one parameter for any number of ids, so that the statement stays the same."""
    if is_sqlite(connection):
        return column.in_(select(func.json_each(bindparam("ids")).table_valued("value")))
    return column == any_(bindparam("ids", type_=ARRAY(Text)))


def number_for_id(connection: Connection, column: ColumnElement[str]) -> ColumnElement[int]:
    """From the parameter `numbers`: a JSON object, by ids of letters and digits."""
    if is_sqlite(connection):
        return func.json_extract(bindparam("numbers"), "$." + column)
    return cast(cast(bindparam("numbers", type_=Text), JSONB).op("->>")(column), Integer)
