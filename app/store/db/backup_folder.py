"""Keeps the backups of a SQLite file, in the folder `backups` beside it."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from .backup import copy_database
from .files import parts_of

# The label ends a backup's name. A daily backup has none.
Label = Literal["", "-before-upgrade", "-before-restore", "-damaged"]


class Backup(NamedTuple):
    # This is the file's time, in milliseconds since 1970.
    made_at: int
    path: Path
    size: int

    @property
    def is_whole(self) -> bool:
        return self.path.suffix != ".part" and not self.path.stem.endswith("-damaged")

    def delete(self) -> None:
        for part in reversed(parts_of(self.path)):
            part.unlink(missing_ok=True)


class BackupFolder:
    """Knows a backup by its name, so a file that its owner has renamed is left alone."""

    def __init__(self, database: Path) -> None:
        self.database = database.resolve()
        self.path = database.absolute().parent / "backups"
        stem, suffix = re.escape(self.database.stem), re.escape(self.database.suffix)
        labels = "(-before-upgrade|-before-restore|-damaged)?"
        self._names = {
            self.path: re.compile(rf"{stem}-\d{{4}}-\d\d-\d\dT\d{{6}}Z(-\d+)?{labels}{suffix}(\.part)?"),
            # Release 1.1.0 left its copies from before an upgrade beside the database.
            self.path.parent: re.compile(re.escape(database.name) + r"\.revision-\d+(-\d+)?(\.part)?"),
        }

    def backups(self) -> list[Backup]:
        """Returns the backups, the newest first. Unfinished and damaged ones are among them."""
        found = []
        for folder, name in self._names.items():
            with suppress(OSError):
                for file in filter(lambda each: name.fullmatch(each.name), folder.iterdir()):
                    facts = file.stat()
                    found.append(Backup(facts.st_mtime_ns // 1_000_000, file, facts.st_size))
        return sorted(found, reverse=True)

    def new_name(self, now: int, label: Label) -> Path:
        """Makes the folder if need be, and returns an unused name in it."""
        self.path.mkdir(0o700, exist_ok=True)
        start = f"{self.database.stem}-{datetime.fromtimestamp(now // 1000, UTC):%Y-%m-%dT%H%M%SZ}"
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        names = (self.path / f"{start}{ending}{label}{self.database.suffix}" for ending in endings)
        return next(name for name in names if not name.exists())

    def add(
        self, now: int, label: Label = "", report: Callable[[int, int], object] = lambda *_: None
    ) -> Path:
        """Makes a checked backup, which gets its name only when whole. Raises OSError, sqlite3.Error."""
        target = self.new_name(now, label)
        draft = Path(f"{target}.part")
        try:
            draft.write_bytes(b"")
            draft.chmod(0o600)
            copy_database(self.database, draft, report)
            os.utime(draft, (now / 1000, now / 1000))
            draft.rename(target)
        finally:
            for part in parts_of(draft):
                part.unlink(missing_ok=True)
        return target
