"""Queues calls for the computer's processes, and shares those between live games and analyses."""

import asyncio
import heapq
import itertools
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from app.computer.compiled.cache import has_numba, is_compiled, progress
from app.computer.compiled.loading import load_engine
from app.computer.processes import ProcessPool, WorkerDied
from app.games.model.refusal import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")
# Calls are ordered by the time since which somebody has been waiting, and then by arrival.
_Call = tuple[float, int, Callable[[], Any], asyncio.Future[Any]]

_IDLE_SECONDS = 300
# No call needs a tenth of this. A worker that takes longer is stuck, and is replaced.
_MAX_CALL_SECONDS = 60
# While both kinds of call wait, live ones get this many seconds for each second of background work.
_LIVE_WEIGHT = 3


class Workers:
    """The queues have no limit of their own, so each caller must bound how many of its calls wait."""

    def __init__(self, count: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.count, self._clock = count, clock
        self._pool = ProcessPool(count, niceness=10, max_seconds=_MAX_CALL_SECONDS)
        self._live: list[_Call] = []
        self._background: list[_Call] = []
        self._arrivals = itertools.count()
        self._queued = asyncio.Semaphore(0)
        self._owed_to_background = 0.0
        # Until this is set, a call that needs the compiled engine would hold up its worker for a minute.
        self.engine_is_ready = asyncio.Event()
        self._is_warm = False

    @property
    def backlog(self) -> float:
        """Returns how many live calls wait for each worker."""
        return len(self._live) / self.count

    @property
    def readiness(self) -> float:
        """Returns how much of the engine has been compiled. It is 1 once no call waits for the compiler."""
        return 1.0 if self.engine_is_ready.is_set() else min(0.99, progress())

    def require_engine(self) -> None:
        if (share := self.readiness) < 1:
            message = f"the computer is getting ready ({share:.0%})"
            details = {"reason": "getting_ready", "params": {"percent": round(100 * share)}, "retry_after": 2}
            raise Refusal("unavailable", message, **details)

    async def serve(self) -> None:
        """Hands the calls to the workers until it is cancelled."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._compile_engine())
                for _ in range(self.count):
                    group.create_task(self._take_calls())
        finally:
            await asyncio.to_thread(self._pool.shutdown)

    async def run(self, function: Callable[[], T], *, live: bool, since: float | None = None) -> T:
        """Runs a picklable function in a worker. Raises WorkerDied if two workers in a row die of it.

        `since` is the monotonic time at which the caller's turn began, so that a long turn keeps its place.
        """
        if not live:
            await self.engine_is_ready.wait()
        return await self._enqueue(self._live if live else self._background, function, since)

    def warm_up(self) -> None:
        """Has a worker load the engine, which takes longer than a turn may."""
        if not self._is_warm and self.engine_is_ready.is_set():
            self._is_warm = True
            self._enqueue(self._live, load_engine)

    def _enqueue(
        self, queue: list[_Call], function: Callable[[], T], since: float | None = None
    ) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        heapq.heappush(queue, (since or time.monotonic(), next(self._arrivals), function, answer))
        self._queued.release()
        return answer

    async def _compile_engine(self) -> None:
        """Compiles the engine in a process of its own, once for each installation."""
        if has_numba() and not is_compiled():
            pool = ProcessPool(1, niceness=10)
            try:
                await asyncio.wrap_future(pool.submit(load_engine))
            except Exception:
                logger.exception("The engine could not be compiled")
            finally:
                await asyncio.to_thread(pool.shutdown)
        self.engine_is_ready.set()

    async def _take_calls(self) -> NoReturn:
        while True:
            try:
                async with asyncio.timeout(_IDLE_SECONDS):
                    await self._queued.acquire()
            except TimeoutError:
                self._pool.stop_idle_processes()
                self._is_warm = False
                continue
            is_live = bool(self._live) and not (self._background and self._owed_to_background > 0)
            *_, function, answer = heapq.heappop(self._live if is_live else self._background)
            if answer.cancelled():
                continue
            started = self._clock()
            # The caller may have been cancelled meanwhile.
            with suppress(asyncio.InvalidStateError):
                try:
                    result = await self._call(function)
                except Exception as error:
                    answer.set_exception(error)
                else:
                    answer.set_result(result)
            seconds = self._clock() - started
            if is_live and self._background:
                self._owed_to_background += seconds
            elif not is_live and self._live:
                self._owed_to_background -= seconds * _LIVE_WEIGHT
            elif not is_live:
                self._owed_to_background = 0

    async def _call(self, function: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._pool.submit(function))
        except WorkerDied:
            logger.warning("A computer worker died; starting another")
            return await asyncio.wrap_future(self._pool.submit(function))
