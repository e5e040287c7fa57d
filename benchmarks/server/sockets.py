"""Measures what sockets cost: setting them up, idle players, and spectators."""

import asyncio
from functools import partial
from statistics import median

from benchmarks.baseline import BASELINE

from .load import Load
from .plan import Plan, heading, row
from .rounds import compare, in_turns, side_by_side
from .servers import Servers
from .tables import GambleTable, Table, spare_kings
from .wire import Socket

# The server pings each socket once in this time.
_PING_SECONDS = 20


async def set_up(servers: Servers, plan: Plan) -> None:
    count = plan.scaled(300)

    async def cost(load: Load[Table]) -> float:
        before = sum(load.server.cpu())
        await load.seat(count)
        # The pause takes in what the server does a moment later, such as noting who is present.
        await asyncio.sleep(0.3)
        return 1000 * (sum(load.server.cpu()) - before) / count

    with side_by_side(servers, plan.among("sqlite", BASELINE)) as loads:
        await in_turns(loads, 1, lambda load: load.seat(50))
        costs = await in_turns(loads, plan.rounds, cost)
    heading("Setting up a game and its two sockets", "server", "CPU ms")
    for name, each in costs.items():
        row(name, median(each))
    compare("CPU to set up a game", costs, [("sqlite", BASELINE)])


async def idle_sockets(servers: Servers, plan: Plan) -> None:
    count, seconds = plan.scaled(10_000), plan.scaled(_PING_SECONDS)
    heading(f"{count:,} idle sockets, two to a game", "server", "MB in all", "KB per socket", "% of a core")
    for name in plan.among("sqlite", BASELINE):
        with servers.start(name) as server:
            load, before = Load(server, server.new_table), server.memory()
            await load.seat(count // 2)
            await asyncio.sleep(1.5)
            cpu = sum(server.cpu())
            await asyncio.sleep(seconds)
            core_share, memory = (sum(server.cpu()) - cpu) / seconds, server.memory()
            # This fails unless every socket is still open.
            await load.play_while(lambda _, played: played < 1)
            load.close()
        row(name, memory / 1e6, (memory - before) / count / 1000, 100 * core_share)


class _Spectators:
    """Watches a game over many sockets, and counts the diffs that they get."""

    def __init__(self, count: int) -> None:
        self.diffs = 0
        self.sockets = [Socket(self._receive, lambda: None) for _ in range(count)]
        self._snapshots = asyncio.Semaphore(0)

    async def watch(self, table: GambleTable) -> None:
        for socket in self.sockets:
            await socket.open(table.port, f"/api/games/{table.id}/ws")
            socket.send(b'{"type":"hello"}')
            await self._snapshots.acquire()

    async def stop_reading(self) -> None:
        """Stops reading, and asks for more snapshots than the buffers hold."""
        for socket in self.sockets:
            socket.stop_reading()
            for _ in range(500):
                socket.send(b'{"type":"hello"}')
        await asyncio.sleep(2)

    def _receive(self, text: bytes) -> None:
        if text.startswith(b'{"type":"diff"'):
            self.diffs += 1
        elif b'"type":"snapshot"' in text:
            self._snapshots.release()


async def spectators(servers: Servers, plan: Plan) -> None:
    heading(
        "One game with spectators",
        *(
            "spectators",
            "actions/s",
            "players' p50 ms",
            "players' p99 ms",
            "CPU ms per action",
            "diffs to spectators",
        ),
    )
    with servers.start("sqlite") as server:
        for count, pace, reading in ((0, 20, True), (500, 20, True), (500, 2, True), (1, 20, False)):
            load, watchers = Load(server, partial(GambleTable, policy=spare_kings)), _Spectators(count)
            await load.seat(1)
            await watchers.watch(load.tables[0])
            await (asyncio.sleep(0.5) if reading else watchers.stop_reading())
            rounds = [
                await load.paced(plan.seconds, 1 / pace) for _ in range(plan.rounds if count > 1 else 1)
            ]
            await asyncio.sleep(0.5)
            figures = [(each.latency_ms(50), each.latency_ms(99), each.cpu_ms) for each in rounds]
            delivered = f"{watchers.diffs:,} of {count * sum(each.actions for each in rounds):,}"
            who = count if reading else f"{count} that does not read"
            row(who, pace, *map(median, zip(*figures, strict=True)), delivered)
            load.close()
            for socket in watchers.sockets:
                socket.close()
