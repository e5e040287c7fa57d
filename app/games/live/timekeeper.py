"""Keeps play time, which is the server's time less all time in which nobody could play."""

import asyncio
import time
from collections.abc import Callable

from app.games.model.game import Now
from app.games.storage import heartbeat
from app.store.store import Store

BEAT_SECONDS = 1.0


def system_time() -> int:
    return time.time_ns() // 1_000_000


class Timekeeper:
    def __init__(self, store: Store, source: Callable[[], int] = system_time) -> None:
        self._store = store
        self._source = source
        self._last: heartbeat.Beat = heartbeat.NEVER
        self._beating: asyncio.Task[None] | None = None
        self._saving_failed = False
        self._stopped = False

    def reading(self) -> Now:
        """Returns the time for display. While the heartbeat is overdue, play time stands still."""
        last = self._last
        now = self._source() + last.skew
        return Now(now, max(now if self._is_fresh(now) else last.at, last.held_until) - last.lost)

    def hold_ms(self) -> int:
        """Returns how much longer play time stands still after an outage."""
        return max(0, self._last.held_until - self._source() - self._last.skew)

    async def now(self) -> Now:
        """Returns the time to charge clocks by, after crediting any outage. May raise Unavailable."""
        now = self.reading()
        if self._is_fresh(now.time):
            return now
        await self.beat()
        return self.reading()

    def note_failure(self) -> None:
        """Makes the time since the last beat an outage, because an action could not be saved.

        A full disk may refuse an action and still have room for the heartbeat.
        """
        self._saving_failed = True

    def stop(self) -> None:
        """Begins the outage now, when the server closes its sockets, and not when the process ends."""
        self._stopped = True

    async def beat(self) -> None:
        """Writes the heartbeat. Concurrent callers share one write."""
        if self._stopped:
            return
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._write_beat())
        await asyncio.shield(self._beating)

    async def _write_beat(self) -> None:
        failed, first = self._saving_failed, self._last is heartbeat.NEVER
        self._last = await self._store.write(heartbeat.beat, self._source, first=first, after_failure=failed)
        if failed:
            self._saving_failed = False

    def _is_fresh(self, now: int) -> bool:
        return not self._stopped and abs(now - self._last.at) <= heartbeat.LONGEST_GAP_MS
