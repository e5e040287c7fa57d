"""Keeps a SQLite database's files private, and expires the copies that were made before upgrades."""

import logging
import os
import re
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

logger = logging.getLogger(__name__)

# A copy must expire, because it still holds what players erase after it was made.
COPY_DAYS = 7
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def lock_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def create_privately(database: Path) -> None:
    """Creates the file for its owner alone, as it holds seeds and hands. Its -wal and -shm inherit that."""
    # Only a new file is opened: closing a descriptor would release this process's locks on it.
    with suppress(OSError):
        os.close(os.open(database.resolve(), os.O_CREAT | os.O_EXCL, 0o600))


def make_private(database: Path) -> None:
    """Takes all access to the database, its lock and its copies away from other users."""
    wholes = (database.resolve(), *_copies_of(database))
    for file in (lock_of(database), *(part for whole in wholes for part in _parts_of(whole))):
        try:
            if (mode := stat.S_IMODE(file.stat().st_mode)) & _OTHERS:
                file.chmod(mode & ~_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            logger.warning("Cannot keep other users from reading %s: %s", file, error.strerror)


def name_for_copy(database: Path, revision: str) -> Path:
    """Returns an unused name, so that no earlier copy is replaced."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    copies = (database.with_name(f"{database.name}.revision-{revision}{ending}") for ending in endings)
    return next(copy for copy in copies if not copy.exists())


def expired_copies(database: Path, now: float) -> list[Path]:
    """Returns the copies that are older than COPY_DAYS. `now` is in seconds since 1970."""
    expired = []
    for copy in _copies_of(database):
        with suppress(OSError):
            if copy.stat().st_mtime < now - COPY_DAYS * 24 * 3600:
                expired.append(copy)
    return expired


def delete_expired_copies(database: Path, now: float) -> None:
    for copy in expired_copies(database, now):
        try:
            for part in reversed(_parts_of(copy)):
                part.unlink(missing_ok=True)
        except OSError as error:
            logger.warning("Cannot delete the expired copy %s: %s", copy, error.strerror)
        else:
            logger.warning("Deleted %s, a copy that was over %d days old", copy, COPY_DAYS)


def _copies_of(database: Path) -> list[Path]:
    """Returns the copies, including unfinished ones. A copy that its owner has renamed is not found."""
    name = re.compile(re.escape(database.name) + r"\.revision-\d+(-\d+)?(\.part)?")
    try:
        return sorted(file for file in database.parent.iterdir() if name.fullmatch(file.name))
    except OSError:
        return []


def _parts_of(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
