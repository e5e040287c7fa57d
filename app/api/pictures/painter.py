"""Turns drawings into PNG files, and keeps the latest."""

import asyncio
from collections.abc import Callable
from hashlib import sha256
from typing import Final

from app.computer.processes import ProcessPool
from app.games.history.cache import Encoded, ReplayCache
from app.games.model.refusal import Refusal

from .raster import png_of

_MAX_BYTES: Final = 8 * 1024 * 1024
_MAX_WAITING: Final = 30


class Painter:
    """Paints in a process of its own, because resvg holds Python's global lock while it works."""

    def __init__(self) -> None:
        self._pool = ProcessPool(1, niceness=10, max_seconds=30)
        self._painted = ReplayCache(_MAX_BYTES)
        self._waiting = 0

    async def paint(self, drawing: str, charge: Callable[[], None]) -> bytes:
        """Returns the drawing as a PNG. `charge` is called only if it is new, and may refuse it."""

        async def build() -> Encoded:
            self._waiting += 1
            try:
                return Encoded(await asyncio.wrap_future(self._pool.submit(png_of, drawing)), b"")
            finally:
                self._waiting -= 1

        key = sha256(drawing.encode()).digest()
        if key not in self._painted:
            if self._waiting >= _MAX_WAITING:
                raise Refusal("unavailable", "too many pictures wait to be painted", retry_after=2)
            charge()
        return (await self._painted.get(key, build)).plain

    async def rest(self) -> None:
        await asyncio.to_thread(self._pool.stop_idle_processes)

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.shutdown)
