"""Keeps a SQLite database's files private."""

import logging
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def lock_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def parts_of(database: Path) -> list[Path]:
    """Returns the file and those that SQLite may keep beside it."""
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def create_privately(database: Path) -> None:
    """Creates the file for its owner alone, as it holds seeds and hands. Its -wal and -shm inherit that."""
    # Only a new file is opened: closing a descriptor would release this process's locks on it.
    with suppress(OSError):
        os.close(os.open(database.resolve(), os.O_CREAT | os.O_EXCL, 0o600))


def make_private(database: Path, copies: Iterable[Path]) -> None:
    """Takes all access to the database, its lock and its copies away from other users."""
    wholes = (database.resolve(), *copies)
    for file in (lock_of(database), *(part for whole in wholes for part in parts_of(whole))):
        try:
            if (mode := stat.S_IMODE(file.stat().st_mode)) & _OTHERS:
                file.chmod(mode & ~_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            logger.warning("Cannot keep other users from reading %s: %s", file, error.strerror)
