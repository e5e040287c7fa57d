"""Runs work that follows a change and must survive a crash. A job is stored in the change's own transaction.

The committing process starts a job at once. Any process takes over an unfinished one after `RETRY_MS`. So a
job runs at least once, in no fixed order, and exactly once if its writes go with `Job.finish`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping

from sqlalchemy import Connection

from app.errors import Unavailable
from app.store import outbox
from app.store.db.writer import Conflict
from app.store.outbox import Job
from app.store.store import Store

from .timekeeper import Timekeeper

logger = logging.getLogger(__name__)

RETRY_MS = 15_000
_DRAIN_SECONDS = 3


class Outbox:
    def __init__(
        self, store: Store, timekeeper: Timekeeper, handlers: Mapping[str, Callable[[Job], Awaitable[None]]]
    ) -> None:
        self._store, self._timekeeper, self._handlers = store, timekeeper, handlers
        self._running: dict[Job, asyncio.Task[None]] = {}
        # Finished jobs are removed together, so that no job costs a sync of the disk of its own.
        self._done: set[Job] = set()
        self._start_lock = asyncio.Lock()

    def add(self, connection: Connection, jobs: list[Job]) -> None:
        """Stores the jobs in the transaction of their change."""
        if jobs:
            outbox.add(connection, jobs, self._timekeeper.reading().time + RETRY_MS)

    def start(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            if job not in self._running and job not in self._done:
                self._running[job] = asyncio.create_task(self._run(job))

    async def open(self) -> None:
        """Makes the leftover jobs due at once on SQLite, where no other server can be working on them."""
        if not self._store.shared:
            await self._store.write(outbox.make_all_due)

    async def poll(self) -> None:
        await self._remove_done()
        now = self._timekeeper.reading().time
        if due := await self._store.look_up(outbox.due, list(self._handlers), now):
            self.start(await self._store.write(outbox.claim, due, now, now + RETRY_MS))

    async def close(self) -> None:
        """Gives the running jobs a moment to finish. Those that do not finish stay stored."""
        if tasks := list(self._running.values()):
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)
            for task in tasks:
                task.cancel()
        await self._remove_done()

    async def _remove_done(self) -> None:
        if done := list(self._done):
            await self._store.write(outbox.remove, done)
            self._done.difference_update(done)

    async def _run(self, job: Job) -> None:
        try:
            # Only one job starts per turn of the event loop, so that actions are served in between.
            async with self._start_lock:
                await asyncio.sleep(0)
            await self._handlers[job.consumer](job)
            self._done.add(job)
        except (Unavailable, Conflict):
            # The job is still stored, unless another process has done it.
            pass
        except Exception:
            logger.exception(
                "The %s job of game %s failed, and will be tried again", job.consumer, job.game_id
            )
        finally:
            del self._running[job]
