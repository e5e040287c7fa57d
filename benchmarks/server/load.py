"""Plays many tables at once: flat out, at a pace, or for a number of actions."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .servers import Server
from .tables import Table

T = TypeVar("T", bound=Table)

_OPENING_AT_ONCE = 50


@dataclass
class Measurement:
    seconds: float = 0.0
    server_cpu: float = 0.0
    database_cpu: float = 0.0
    latencies: list[float] = field(default_factory=list)
    update_sizes: list[int] = field(default_factory=list)

    @property
    def actions(self) -> int:
        return len(self.latencies)

    @property
    def per_second(self) -> float:
        return self.actions / self.seconds

    @property
    def cpu_ms(self) -> float:
        """Returns the CPU time per action, of server and database together."""
        return 1000 * (self.server_cpu + self.database_cpu) / self.actions

    @property
    def database_cpu_ms(self) -> float:
        return 1000 * self.database_cpu / self.actions

    @property
    def update_bytes(self) -> float:
        return statistics.median(self.update_sizes)

    def latency_ms(self, percentile: int) -> float:
        return 1000 * sorted(self.latencies)[min(self.actions - 1, self.actions * percentile // 100)]


class Load(Generic[T]):
    """Plays tables on one server. A finished game is replaced by a new one, whose cost is counted."""

    def __init__(self, server: Server, new_table: Callable[[int, random.Random], T], seed: int = 1) -> None:
        self.server = server
        self.tables: list[T] = []
        self._new_table = new_table
        self._rng = random.Random(seed)

    async def seat(self, count: int) -> None:
        async def open_some(places: Iterable[int]) -> None:
            for _ in places:
                self.tables.append(await self._open())

        places = iter(range(count))
        await asyncio.gather(*(open_some(places) for _ in range(_OPENING_AT_ONCE)))

    def close(self) -> None:
        while self.tables:
            self.tables.pop().close()

    async def flat_out(self, seconds: float) -> Measurement:
        """Each table acts again as soon as both its players have their update."""
        end = time.perf_counter() + seconds
        return await self.play_while(lambda _table, _played: time.perf_counter() < end)

    async def play_while(self, condition: Callable[[T, int], bool]) -> Measurement:
        """Plays each table flat out while `condition(table, its actions so far)` holds."""

        async def play(place: int, result: Measurement) -> None:
            played = 0
            while condition(self.tables[place], played):
                await self._act(place, time.perf_counter(), result)
                played += 1

        return await self._measure(play)

    async def paced(self, seconds: float, interval: float) -> Measurement:
        """Acts once per interval. Latency counts from when an action was due, so a backlog shows in it."""
        start = time.perf_counter() + 0.1

        async def play(place: int, result: Measurement) -> None:
            due = start + self._rng.uniform(0, interval)
            while due < start + seconds:
                await asyncio.sleep(due - time.perf_counter())
                await self._act(place, min(due, time.perf_counter()), result)
                due += interval

        return await self._measure(play)

    async def _open(self) -> T:
        return await self._new_table(self.server.port, self._rng).open()

    async def _act(self, place: int, since: float, result: Measurement) -> None:
        table = self.tables[place]
        await table.act()
        result.latencies.append(time.perf_counter() - since)
        result.update_sizes.append(table.update_sizes.pop())
        if table.over:
            table.close()
            self.tables[place] = await self._open()

    async def _measure(self, play: Callable[[int, Measurement], Awaitable[None]]) -> Measurement:
        result = Measurement()
        # The client's garbage collections would count as the server's latency.
        gc.disable()
        server, database = self.server.cpu()
        start = time.perf_counter()
        await asyncio.gather(*(play(place, result) for place in range(len(self.tables))))
        result.seconds = time.perf_counter() - start
        server_after, database_after = self.server.cpu()
        gc.enable()
        result.server_cpu, result.database_cpu = server_after - server, database_after - database
        return result
