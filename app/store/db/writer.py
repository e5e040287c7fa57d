"""Runs the one thread that writes. All waiting commits share a transaction, and so one disk sync."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError

from app.errors import Unavailable

from .compaction import compact_if_asked
from .engine import empty_log, is_sqlite, transaction

logger = logging.getLogger(__name__)

_SQLITE_CACHE_KB = 16_000
# A commit that makes SQLite's log longer than this also makes a checkpoint.
_LOG_PAGES = 1000
# The log keeps old pages, and in them what has been erased, until it is emptied.
_EMPTY_LOG_SECONDS = 10.0
_EMPTY_LOG_AGAIN_SECONDS = 1.0
# After this long without a change to any game, a large file may be rebuilt.
_QUIET_SECONDS = 30.0
# Commits are at least this far apart, so that more actions share one. A game that acts twice in a row does
# not wait.
_PAUSE_SECONDS = 0.008

Write = Callable[[Connection], object]


class Conflict(Exception):
    """Another change came first, or a unique key is taken."""


class SharedWrite(NamedTuple):
    """Describes a write that shares its transaction with all others that wait."""

    # The key is the id of the game that is changed.
    key: str
    item: Any
    # This writes the items of a whole transaction. All shared writes of a store name the same function.
    write_all: Callable[[Connection, list[Any]], object]


Work = SharedWrite | Write


class Submission(NamedTuple):
    work: Work
    future: asyncio.Future[Any]


Outcome = tuple[asyncio.Future[Any], Any, Exception | None]


class Writer:
    def __init__(self, engine: Engine, translate: Callable[[Exception], Exception]) -> None:
        self._engine = engine
        self._translate = translate
        self._loop = asyncio.get_running_loop()
        self._gathering: list[Submission] = []
        self._paused_until = 0.0
        self._last_games: set[str] = set()
        self._kept: Connection | None = None
        # A server that was killed has left its log behind, so the log is emptied at the start.
        self._log_due_at = time.monotonic() if is_sqlite(engine) else None
        self._last_commit_at = time.monotonic()
        self._queue: SimpleQueue[list[Submission] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: Work) -> asyncio.Future[Any]:
        job = Submission(work, self._loop.create_future())
        # Jobs are handed over once the loop has served every ready socket, which makes the batches larger.
        if not self._gathering:
            waits = isinstance(work, SharedWrite) and work.key not in self._last_games
            self._loop.call_at(self._paused_until if waits else 0, self._hand_over)
        self._gathering.append(job)
        return job.future

    async def close(self) -> None:
        """Finishes the submitted jobs, and ends the thread."""
        self._hand_over()
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join, 10)

    def _hand_over(self) -> None:
        if games := {job.work.key for job in self._gathering if isinstance(job.work, SharedWrite)}:
            self._last_games, self._paused_until = games, self._loop.time() + _PAUSE_SECONDS
        self._queue.put(self._gathering)
        self._gathering = []

    def _run(self) -> None:
        others: deque[Submission] = deque()
        is_closed = False
        while others or not is_closed:
            waiting = [] if others else [self._wait_for_work()]
            while not self._queue.empty():
                waiting.append(self._queue.get())
            is_closed = is_closed or None in waiting
            jobs = [job for group in waiting for job in group or ()]
            if commits := [job for job in jobs if isinstance(job.work, SharedWrite)]:
                self._report(self._attempt(commits))
                self._last_commit_at = time.monotonic()
            others.extend(job for job in jobs if not isinstance(job.work, SharedWrite))
            # Other jobs run one at a time, so that an action never waits for a whole queue of them.
            if others:
                self._report(self._attempt([others.popleft()]))
            if self._log_due_at is not None and (is_closed or time.monotonic() >= self._log_due_at):
                self._empty_log()
        self._disconnect()

    def _wait_for_work(self) -> list[Submission] | None:
        seconds = None if self._log_due_at is None else max(0, self._log_due_at - time.monotonic())
        try:
            return self._queue.get(timeout=seconds)
        except Empty:
            return []

    def _empty_log(self) -> None:
        emptied = False
        try:
            with self._connect() as connection:
                is_quiet = time.monotonic() - self._last_commit_at > _QUIET_SECONDS
                compact_if_asked(connection, is_quiet=is_quiet)
                emptied = empty_log(connection)
        except Exception as error:
            if not isinstance(self._translate(error), Unavailable):
                logger.exception("The database's log could not be emptied")
            self._disconnect()
        self._log_due_at = time.monotonic() + (_EMPTY_LOG_SECONDS if emptied else _EMPTY_LOG_AGAIN_SECONDS)

    def _connect(self) -> AbstractContextManager[Connection]:
        """Reuses one connection on SQLite, where a connection drops its cache when another has written."""
        if not is_sqlite(self._engine):
            return self._engine.connect()
        if self._kept is None:
            self._kept = self._engine.connect()
            self._kept.exec_driver_sql(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
            self._kept.exec_driver_sql(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
            self._kept.rollback()
        return nullcontext(self._kept)

    def _disconnect(self) -> None:
        if self._kept:
            # Back in the pool, this would be a second connection that makes checkpoints.
            self._kept.invalidate()
            self._kept.close()
            self._kept = None

    def _attempt(self, jobs: list[Submission]) -> list[Outcome]:
        """Runs the shared writes, or one other job, in a transaction."""
        # A caller who has already been told `unavailable` will ask again.
        jobs = [job for job in jobs if not job.future.done()]
        if not jobs:
            return []
        first = jobs[0].work
        try:
            with self._connect() as connection, transaction(connection):
                if isinstance(first, SharedWrite):
                    items = [job.work.item for job in jobs if isinstance(job.work, SharedWrite)]
                    result = first.write_all(connection, items)
                else:
                    result = first(connection)
        except Exception as error:
            failure = Conflict() if isinstance(error, IntegrityError) else self._translate(error)
            if isinstance(failure, Unavailable):
                # A failed commit may have left its transaction open.
                self._disconnect()
            if len(jobs) == 1 or isinstance(failure, Unavailable):
                return [(job.future, None, failure) for job in jobs]
            # One game's lost race or refusal must not fail the others.
            half = len(jobs) // 2
            return self._attempt(jobs[:half]) + self._attempt(jobs[half:])
        return [(job.future, result, None) for job in jobs]

    def _report(self, outcomes: list[Outcome]) -> None:
        # The loop is closed if the database kept this thread beyond the end of a shutdown.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(_settle, outcomes)


def _settle(outcomes: list[Outcome]) -> None:
    for future, result, error in outcomes:
        if future.done():
            continue
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)
