"""Runs calls in a pool of worker processes, for the server, the arena and the benchmarks.

ProcessPoolExecutor does not fit the server: its workers get the server's environment and run its main script
again, a stuck one cannot be ended, and one worker's death fails the calls of all others.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from app.environment import without_settings

logger = logging.getLogger(__name__)

T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerDied(BrokenExecutor):
    """The process could not start, or ended during this call. The pool starts another for the next one."""


class ProcessPool(ThreadPoolExecutor):
    """Each thread hands its call to a process. Processes start on demand, and never outlive this one.

    A call is pickled, so its function must be importable. A call that exceeds `max_seconds` gets WorkerDied.
    """

    def __init__(self, size: int, *, niceness: int = 0, max_seconds: float = threading.TIMEOUT_MAX) -> None:
        super().__init__(size, "computer")
        self._niceness, self._max_seconds = niceness, max_seconds
        # The idle processes form a stack, so that a second process starts only when the first is busy.
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: set[subprocess.Popen[bytes]] = set()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._call, partial(fn, *args, **kwargs))

    def stop_idle_processes(self) -> None:
        with suppress(IndexError):
            while True:
                _stop(self._idle.pop())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Stops all processes, including those that are in the middle of a call."""
        super().shutdown(wait=False, cancel_futures=cancel_futures)
        for process in self._busy.copy():
            process.kill()
        super().shutdown(wait)
        self.stop_idle_processes()

    def _call(self, function: Callable[[], T]) -> T:
        call = pickle.dumps(function)
        try:
            process = self._take_process()
        except OSError as failure:
            logger.warning("A helper process could not start: %s", failure)
            raise WorkerDied from failure
        assert process.stdin and process.stdout
        self._busy.add(process)
        watchdog = threading.Timer(self._max_seconds, process.kill)
        watchdog.start()
        result: T
        try:
            process.stdin.write(call)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except Exception as failure:
            _stop(process)
            raise WorkerDied from failure
        finally:
            watchdog.cancel()
            self._busy.remove(process)
        self._idle.append(process)
        if error:
            raise error
        return result

    def _take_process(self) -> subprocess.Popen[bytes]:
        with suppress(IndexError):
            while (process := self._idle.pop()).poll() is not None:
                _stop(process)
            return process
        environment = without_settings()
        # A worker has one core, so NumPy is spared the start of a thread for each of the others.
        environment["OPENBLAS_NUM_THREADS"] = "1"
        return subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "app.computer.worker", str(self._niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()
