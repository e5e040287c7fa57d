"""What sockets cost that only listen: idle players, spectators, and games that everybody has left."""

import asyncio
from functools import partial

from .load import Load
from .plan import Plan, heading, row
from .servers import Servers
from .tables import GambleTable, spare_kings
from .wire import Socket


async def idle_sockets(servers: Servers, plan: Plan) -> None:
    count = plan.scaled(10_000)
    heading(
        f"{count:,} idle sockets, two to a game",
        "server",
        "MB in all",
        "KB per socket",
        "% of a core",
        "CPU ms to set up a game",
    )
    for name in plan.servers:
        if name not in ("sqlite", "relay"):
            continue
        with servers.start(name) as server:
            load = Load(server, server.new_table)
            before, cpu_before = server.memory(), sum(server.cpu())
            await load.seat(count // 2)
            # Long enough for each socket to be pinged.
            cpu, seconds = sum(server.cpu()), 5 * plan.seconds
            await asyncio.sleep(seconds)
            core_share, memory = (sum(server.cpu()) - cpu) / seconds, server.memory()
            # Fails unless every socket is still open.
            await load.play_while(lambda _, played: played < 1)
            load.close()
        row(
            name,
            memory / 1e6,
            (memory - before) / count / 1000,
            100 * core_share,
            2000 * (cpu - cpu_before) / count,
        )


async def idle_games(servers: Servers, plan: Plan) -> None:
    count = plan.scaled(300)
    heading(f"Waves of {count} games that are begun and left", "games left so far", "MB")
    with servers.start("sqlite") as server:
        load = Load(server, GambleTable)
        row(0, server.memory() / 1e6)
        for wave in range(1, 7):
            await load.seat(count)
            await load.play_while(lambda _, played: played < 4)
            load.close()
            await asyncio.sleep(0.5)
            row(wave * count, server.memory() / 1e6)


class _Spectators:
    """Spectators, who count their diffs."""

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
        """After asking for more snapshots than the buffers hold."""
        for socket in self.sockets:
            socket.stop_reading()
            for _ in range(500):
                socket.send(b'{"type":"hello"}')
        await asyncio.sleep(2)

    def _receive(self, text: bytes) -> None:
        if text.startswith(b'{"type":"diff"'):
            self.diffs += 1
        elif text.startswith(b'{"type":"snapshot"'):
            self._snapshots.release()


async def spectators(servers: Servers, plan: Plan) -> None:
    heading(
        "One game with 20 actions a second",
        *("spectators", "players' p50 ms", "players' p99 ms", "CPU ms per action", "diffs to spectators"),
    )
    with servers.start("sqlite") as server:
        for count, reading in ((0, True), (500, True), (1, False)):
            load, watchers = Load(server, partial(GambleTable, policy=spare_kings)), _Spectators(count)
            await load.seat(1)
            await watchers.watch(load.tables[0])
            await (asyncio.sleep(0.5) if reading else watchers.stop_reading())
            result = await load.paced(5 * plan.seconds, interval=0.05)
            await asyncio.sleep(0.5)
            delivered = f"{watchers.diffs:,} of {count * result.actions:,}"
            who = count if reading else f"{count} that does not read"
            row(who, result.latency_ms(50), result.latency_ms(99), result.cpu_ms, delivered)
            load.close()
            for socket in watchers.sockets:
                socket.close()
