"""Runs the threads that read. An executor's futures would cost more than a small query does."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from .writer import settle

T = TypeVar("T")

_THREADS = 4


class Readers:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        for _ in range(_THREADS):
            threading.Thread(target=self._run, name="reader", daemon=True).start()

    def submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        future = self._loop.create_future()
        self._queue.put((work, future))
        return future

    def close(self) -> None:
        for _ in range(_THREADS):
            self._queue.put(None)

    def _run(self) -> None:
        while job := self._queue.get():
            self._carry_out(*job)

    def _carry_out(self, work: Callable[[], Any], future: asyncio.Future[Any]) -> None:
        # A caller who has already been told `unavailable` will ask again.
        if future.done():
            return
        result, failure = None, None
        try:
            result = work()
        except Exception as error:
            failure = error
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(settle, [(future, result, failure)])
