"""Work that follows a change and survives a crash: a job is stored in the change's own transaction.

The committing process starts it at once. Until it is done, any process takes it over every few seconds. So a
job runs at least once, in no fixed order, and exactly once if its writes go with `Job.finish`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from app.errors import Unavailable
from app.games.model.game import Game
from app.store import outbox
from app.store.db.writer import Conflict, Write
from app.store.outbox import Job
from app.store.store import Store

from .timekeeper import Timekeeper

logger = logging.getLogger(__name__)

RETRY_MS = 15_000
_DRAIN_SECONDS = 3

# A game before and after a change. None before it is created, and after it is deleted.
Step = tuple[Game | None, Game | None]


class Consumer(NamedTuple):
    # Stored with its jobs, so it must not change.
    name: str
    # The job's payload, or None for no job. It runs for every change, and may run for one that is not saved.
    select: Callable[[Game | None, Game | None], str | None]
    handle: Callable[[Job], Awaitable[None]]


class Outbox:
    def __init__(self, store: Store, timekeeper: Timekeeper) -> None:
        self.consumers: dict[str, Consumer] = {}
        self._store, self._timekeeper = store, timekeeper
        self._running: dict[Job, asyncio.Task[None]] = {}
        # Removed together, so that a job costs no sync of the disk of its own.
        self._done: set[Job] = set()
        self._start_lock = asyncio.Lock()

    def jobs_for(self, steps: Iterable[Step]) -> list[Job]:
        return [
            Job(name, game.id, game.seq + (after is None), payload)
            for before, after in steps
            for name, consumer in self.consumers.items()
            if (payload := consumer.select(before, after)) is not None and (game := after or before)
        ]

    def writing(self, jobs: list[Job]) -> Write:
        due_at = self._timekeeper.reading().time + RETRY_MS
        return lambda connection: outbox.add(connection, jobs, due_at)

    def start(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            if job not in self._running and job not in self._done:
                self._running[job] = asyncio.create_task(self._run(job))

    async def open(self) -> None:
        """A SQLite file has one server, so no other can be working on what is left."""
        if not self._store.shared:
            await self._store.write(outbox.make_all_due)

    async def poll(self) -> None:
        await self._remove_done()
        now = self._timekeeper.reading().time
        if due := await self._store.look_up(outbox.due, list(self.consumers), now):
            self.start(await self._store.write(outbox.claim, due, now, now + RETRY_MS))

    async def close(self) -> None:
        """What does not finish in time stays stored."""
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
            # One to a turn of the loop, so that actions are served while a whole round's jobs begin.
            async with self._start_lock:
                await asyncio.sleep(0)
            await self.consumers[job.consumer].handle(job)
            self._done.add(job)
        except (Unavailable, Conflict):
            # If it has not been done elsewhere, it is still stored.
            pass
        except Exception:
            logger.exception(
                "The %s job of game %s failed, and will be tried again", job.consumer, job.game_id
            )
        finally:
            del self._running[job]
