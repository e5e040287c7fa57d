"""Tells a full disk from a failing one, where SQLite calls both "disk I/O error"."""

import sqlite3
import tempfile
from pathlib import Path

from app.errors import DISK_FULL

_PROBE_BYTES = 64 * 1024


def explain(error: BaseException, database: Path, folder: Path) -> str:
    """Returns the cause of an error in writing the database, or a copy of it, in `folder`."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN):
        try:
            files = (database, Path(f"{database.resolve()}-wal"))
            size = max((file.stat().st_size for file in files if file.exists()), default=0)
            # Python's sqlite3 hides the system's error, so a write of our own has to meet it again.
            with tempfile.TemporaryFile(dir=folder) as probe:
                probe.seek(size)
                probe.write(bytes(_PROBE_BYTES))
        except OSError as refusal:
            if refusal.errno in DISK_FULL:
                return f"the disk is full ({refusal.strerror}) at {folder.absolute()}"
    return str(error)
