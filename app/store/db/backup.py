"""Copies a SQLite database while a server writes to it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

_PAGES_PER_STEP = 2000


def copy_database(source: Path, target: Path, report: Callable[[int, int], object] = lambda *_: None) -> int:
    """Copies one moment's state into the empty file `target`, checks it, and returns its number of games.

    `report` is called with the bytes done and their total. Raises sqlite3.Error.
    """
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        # Without an open transaction, every commit of the server would make the copy start over.
        live.execute("BEGIN")
        game_count: int = live.execute("SELECT count(*) FROM games").fetchone()[0]
        page_size = live.execute("PRAGMA page_size").fetchone()[0]
        live.backup(
            copy,
            pages=_PAGES_PER_STEP,
            progress=lambda _, left, pages: report((pages - left) * page_size, pages * page_size),
        )
        live.rollback()
        # Without a write-ahead log the copy is one file, and opens from a read-only place.
        copy.execute("PRAGMA journal_mode = DELETE")
        verdict = copy.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged: {verdict}")
    return game_count
