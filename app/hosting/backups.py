"""Backs up a SQLite database each day, and deletes the backups that are no longer to be kept."""

import asyncio
import logging
import shutil
import sqlite3
import threading
from typing import Literal

from sqlalchemy import Connection, select

from app.games.model.clocks import DAY_MS
from app.games.service import Games
from app.players.privacy import former_players
from app.store.db.backup_folder import Backup, BackupFolder
from app.store.db.disk import explain
from app.store.db.engine import sqlite_path
from app.store.db.files import parts_of
from app.store.store import Store
from app.store.tables import installation

logger = logging.getLogger(__name__)

# A backup leaves this much of the disk free, and at least the database's size, which a rebuild needs.
RESERVE_BYTES = 256 * 1024 * 1024
_RETRY_MS = DAY_MS // 24
# If daily backups are off, the other copies hold an erased player for this many days.
_DAYS_WHEN_OFF = 7

Problem = Literal["no_room", "failed"]


class _ShuttingDown(Exception):
    """Stops a backup that is under way."""


def size_of(folder: BackupFolder) -> int:
    return sum(part.stat().st_size for part in parts_of(folder.database) if part.exists())


class Backups:
    """On PostgreSQL it makes no backup, and only knows when scripts/dump last made one."""

    def __init__(self, store: Store, games: Games, keep: int) -> None:
        self.keep = keep
        self.folder = BackupFolder(path) if (path := sqlite_path(store.engine.url)) else None
        # This says why the latest attempt made no backup.
        self.problem: Problem | None = None
        self._store, self._games = store, games
        self._retry_at = 0
        self._is_closing = threading.Event()

    def close(self) -> None:
        self._is_closing.set()

    def whole(self) -> list[Backup]:
        return [each for each in self.folder.backups() if each.is_whole] if self.folder else []

    async def latest_at(self) -> int | None:
        if self.folder:
            return next((each.made_at for each in self.whole()), None)
        dumped_at: int | None = await self._store.read(Connection.scalar, select(installation.c.dumped_at))
        return dumped_at

    async def days_holding_the_erased(self) -> int:
        """Returns how long the server's own backups hold an erased player, or 0 if it has none."""
        has_some = await self.latest_at() is not None
        return (self.keep or _DAYS_WHEN_OFF) if has_some or (self.folder and self.keep) else 0

    async def run(self) -> None:
        """Makes a backup if the newest is over a day old. The games go on, as SQLite copies in a thread."""
        if self.folder:
            now = self._games.now().time
            long_ago = now - (self.keep or _DAYS_WHEN_OFF) * DAY_MS
            erased_at = await self._store.read(former_players.latest_erasure, long_ago)
            await asyncio.to_thread(self._renew, self.folder, now, erased_at)

    def _renew(self, folder: BackupFolder, now: int, erased_at: int) -> None:
        # A backup from the future, after a wrong clock, must not keep the next one from being made.
        is_due = self.keep and not any(abs(now - each.made_at) < DAY_MS for each in self.whole())
        if is_due and now >= self._retry_at:
            self.problem = self._back_up(folder, now)
        found = folder.backups()
        finished = [each for each in found if each.path.suffix != ".part"]
        for each in found:
            is_surplus = each not in finished[: self.keep or None]
            if is_surplus or each.made_at <= erased_at:
                each.delete()

    def _back_up(self, folder: BackupFolder, now: int) -> Problem | None:
        def stop_at_shutdown(_done: int, _total: int) -> None:
            if self._is_closing.is_set():
                raise _ShuttingDown

        try:
            if not self._make_room(folder):
                return "no_room"
            folder.add(now, report=stop_at_shutdown)
        except (OSError, sqlite3.Error) as error:
            self._retry_at = now + _RETRY_MS
            logger.error("The backup failed: %s", explain(error, folder.database, folder.path))
            return "failed"
        return None

    def _make_room(self, folder: BackupFolder) -> bool:
        """Deletes the oldest backups if that makes enough room for a new one. The newest always stays."""
        folder.path.mkdir(0o700, exist_ok=True)
        size = size_of(folder)
        lacking = size + max(size, RESERVE_BYTES) - shutil.disk_usage(folder.path).free
        older = self.whole()[1:]
        if lacking > sum(each.size for each in older):
            return False
        while lacking > 0:
            oldest = older.pop()
            oldest.delete()
            lacking -= oldest.size
        return True
