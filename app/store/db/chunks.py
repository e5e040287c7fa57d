"""Splits long lists of ids, because both databases limit the parameters of a statement."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Executable


def in_chunks(ids: Collection[str], size: int = 500) -> Iterator[Sequence[str]]:
    listed = list(ids)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def rows_among(
    connection: Connection, query: Executable, ids: Collection[str], **values: object
) -> list[Any]:
    """Runs a query that has the parameter `ids` for each chunk, and returns all rows."""
    return [
        row for chunk in in_chunks(ids) for row in connection.execute(query, {"ids": chunk, **values}).all()
    ]
