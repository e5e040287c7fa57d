"""The processes in which the computer thinks, and the queue in front of them."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

_IDLE_SECONDS = 300
# No call needs a tenth of this. A worker that takes longer is stuck, and is replaced.
_PATIENCE_SECONDS = 60


class WorkerFailed(Exception):
    """Two workers in a row died over the same call."""


class _Worker:
    """Its process is started by the first call, and again by the first one after its end."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.retirement: asyncio.TimerHandle | None = None

    def call(self, function: Callable[[], T]) -> T:
        """Blocks."""
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            pickle.dump(function, process.stdin)
            process.stdin.flush()
            answer: T = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            raise WorkerFailed from None
        return answer

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def end(self) -> None:
        """Only while no call waits for it."""
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()

    @staticmethod
    def _start() -> subprocess.Popen[bytes]:
        # Without the server's settings, a worker cannot even find the database.
        environment = {
            name: text for name, text in os.environ.items() if not name.startswith("GAMBLE_CHESS_")
        }
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "app.computer.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )


class Workers:
    """A free worker goes to a live turn first. The callers bound how many wait."""

    def __init__(self, count: int) -> None:
        self._all = [_Worker() for _ in range(count)]
        # A stack, so that a second process starts only when the first is busy.
        self._free = list(self._all)
        self._live: deque[asyncio.Future[_Worker]] = deque()
        self._background: deque[asyncio.Future[_Worker]] = deque()
        self._threads = ThreadPoolExecutor(count, "computer")

    @property
    def backlog(self) -> float:
        """Live calls that wait, per worker."""
        return len(self._live) / len(self._all)

    async def run(self, function: Callable[[], T], *, live: bool) -> T:
        """Runs a picklable function in a worker, and in a new one if that dies."""
        try:
            return await self._attempt(function, live)
        except WorkerFailed:
            logger.warning("A computer worker died; starting another")
            return await self._attempt(function, live)

    async def aclose(self) -> None:
        for worker in self._all:
            worker.kill()
        await asyncio.to_thread(self._threads.shutdown)
        for worker in self._all:
            worker.end()

    async def _attempt(self, function: Callable[[], T], live: bool) -> T:
        worker = await self._take(live)
        if worker.retirement:
            worker.retirement.cancel()
        loop = asyncio.get_running_loop()
        watchdog = loop.call_later(_PATIENCE_SECONDS, worker.kill)

        def finish(done: asyncio.Future[Any]) -> None:
            # Marks a failure as seen, should its caller be gone.
            done.exception()
            watchdog.cancel()
            self._give_back(worker)

        call = loop.run_in_executor(self._threads, worker.call, function)
        call.add_done_callback(finish)
        # The worker stays taken until it has answered, even if nobody wants the answer any more.
        return await asyncio.shield(call)

    async def _take(self, live: bool) -> _Worker:
        if self._free:
            return self._free.pop()
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        (self._live if live else self._background).append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._give_back(turn.result())
            raise

    def _give_back(self, worker: _Worker) -> None:
        while queue := self._live or self._background:
            turn = queue.popleft()
            if not turn.cancelled():
                turn.set_result(worker)
                return
        self._free.append(worker)
        worker.retirement = asyncio.get_running_loop().call_later(_IDLE_SECONDS, worker.end)
