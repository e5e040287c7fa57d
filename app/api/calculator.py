"""Does a request's slow calculation in another process, since even a thread would hold up the games."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import ParamSpec, TypeVar

from app.computer.processes import ProcessPool, WorkerDied
from app.games.model.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_MAX_SECONDS = 60


class Calculator:
    """Runs one call at a time. A function's module should import little, as the process must load it."""

    def __init__(self, what: str, max_waiting: int) -> None:
        """`what` names the calls, in the plural."""
        self._what, self._max_waiting = what, max_waiting
        self._pool = ProcessPool(1, niceness=5, max_seconds=_MAX_SECONDS)
        self._waiting = 0

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= self._max_waiting:
            raise Refusal(
                "unavailable", f"too many {self._what} are waiting; ask again shortly", retry_after=2
            )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(function, *args, **kwargs))
        except WorkerDied:
            raise Refusal("unavailable", "a helper process has ended; ask again", retry_after=1) from None
        finally:
            self._waiting -= 1

    async def keep_ready(self, *modules: str) -> None:
        """Starts the process and loads the modules, so that no request has to wait for that."""
        with suppress(Refusal):
            await self.run(_load, modules)

    async def rest(self) -> None:
        await asyncio.to_thread(self._pool.stop_idle_processes)

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.shutdown)


def _load(modules: tuple[str, ...]) -> None:
    for name in modules:
        import_module(name)
