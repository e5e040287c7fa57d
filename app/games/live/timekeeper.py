"""Play time: the server's time, less all time in which nobody could play."""

import asyncio
import time
from collections.abc import Callable

from app.games.model.game import Moment
from app.store.cluster import heartbeat
from app.store.store import Store

BEAT_SECONDS = 1.0


def system_time() -> int:
    return time.time_ns() // 1_000_000


class Timekeeper:
    def __init__(self, store: Store, source: Callable[[], int]) -> None:
        self._store = store
        self._source = source
        self._last = heartbeat.Beat(at=0, lost=0, skew=0)
        self._beating: asyncio.Task[None] | None = None
        self._saving_failed = False

    def reading(self) -> Moment:
        """The time, to show. While the heartbeat is overdue, play time stands still."""
        now = self._source() + self._last.skew
        return Moment(now, (now if self._is_fresh(now) else self._last.at) - self._last.lost)

    async def now(self) -> Moment:
        """The time, to charge by: any outage is credited first. Raises Unavailable if that cannot be done."""
        moment = self.reading()
        if self._is_fresh(moment.time):
            return moment
        await self.beat()
        return self.reading()

    def note_failure(self) -> None:
        """An action could not be saved, as on a full disk that still has room for the heartbeat."""
        self._saving_failed = True

    async def beat(self) -> None:
        """Callers at the same time share one write."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._write_beat())
        await asyncio.shield(self._beating)

    async def _write_beat(self) -> None:
        failed = self._saving_failed
        self._last = await self._store.write(heartbeat.beat, self._source, after_failure=failed)
        if failed:
            self._saving_failed = False

    def _is_fresh(self, now: int) -> bool:
        return abs(now - self._last.at) <= heartbeat.LONGEST_GAP_MS
