"""Keeps what was built from a game's log, so that a crowd costs no more than one visitor."""

import asyncio
import gzip
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

MAX_BYTES = 32 * 1024 * 1024
# Each entry is charged this much for its key and bookkeeping.
_OVERHEAD_BYTES = 1024


class Encoded(NamedTuple):
    plain: bytes
    gzipped: bytes

    @classmethod
    def of(cls, plain: bytes) -> "Encoded":
        return cls(plain, gzip.compress(plain, 5, mtime=0))

    @property
    def size(self) -> int:
        return len(self.plain) + len(self.gzipped) + _OVERHEAD_BYTES


class ReplayCache:
    """Evicts the least recently used entries first. A key must hold all that its entry depends on."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = self._free_bytes = max_bytes
        self._built: OrderedDict[Hashable, Encoded] = OrderedDict()
        self._building: dict[Hashable, asyncio.Task[Encoded]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._built or key in self._building

    def clear(self) -> None:
        self._built.clear()
        self._free_bytes = self._max_bytes

    async def get(self, key: Hashable, build: Callable[[], Awaitable[Encoded]]) -> Encoded:
        """Returns the entry, or builds it. Callers share a running build, and a failed one is not kept."""
        if key in self._built:
            self._built.move_to_end(key)
            return self._built[key]
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._build(key, build))
        # The shield keeps a caller who leaves from cancelling the build for the others.
        return await asyncio.shield(self._building[key])

    async def _build(self, key: Hashable, build: Callable[[], Awaitable[Encoded]]) -> Encoded:
        try:
            built = self._built[key] = await build()
        finally:
            del self._building[key]
        self._free_bytes -= built.size
        while self._free_bytes < 0:
            self._free_bytes += self._built.popitem(last=False)[1].size
        return built
