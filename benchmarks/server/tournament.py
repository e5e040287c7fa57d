"""Measures a Swiss of 128 bots with 200 people watching, beside a few unrelated games."""

import asyncio
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec

from .plan import Plan, heading, row
from .servers import Server, Servers
from .tables import GambleTable, spare_kings
from .wire import Socket, get, post

BOTS, WATCHERS, ROUNDS, OTHER_GAMES = 128, 200, 7, 10
# Each game acts once a second for so long, and then one side resigns.
ROUND_SECONDS = 4


async def follow(
    port: int, topics: list[str], receive: Callable[[bytes], None], key: str | None = None
) -> Socket:
    socket = Socket(receive, lambda: print("The server closed a socket"))
    await socket.open(port, "/api/live")
    socket.send(msgspec.json.encode({"type": "hello", "key": key, "topics": topics}))
    return socket


async def play(table: GambleTable, goes_on: Callable[[], bool], latencies: list[float]) -> None:
    """Acts once a second. Latency counts from when an action was due."""
    due = time.perf_counter() + table.rng.random()
    while goes_on() and not table.over:
        await asyncio.sleep(due - time.perf_counter())
        await table.act()
        latencies.append(1000 * (time.perf_counter() - due))
        due += 1


class Round:
    def __init__(self, port: int, rng: random.Random, latencies: list[float]) -> None:
        self.port, self.rng, self.latencies = port, rng, latencies
        self.first_called = self.last_called = self.last_opened = self.last_resigned = 0.0
        self._keys: defaultdict[str, dict[str, str]] = defaultdict(dict)

    async def take_part(self, key: str, called: asyncio.Event) -> None:
        """Joins the bot's next game once its topic calls it. The second bot to join plays both seats."""
        waiting: list[Any] = []
        while not waiting:
            await called.wait()
            called.clear()
            games = (await get(self.port, "/api/me/games?limit=1", key))["games"]
            waiting = [game for game in games if game["status"] == "waiting"]
        self.last_called = time.perf_counter()
        self.first_called = self.first_called or self.last_called
        game_id, color = waiting[0]["id"], waiting[0]["you"]
        await post(self.port, f"/api/games/{game_id}/join", {"entropy": key[:22]}, key)
        keys = self._keys[game_id]
        keys[color] = key
        if len(keys) < 2:
            return
        table = GambleTable(self.port, self.rng, spare_kings)
        await table.connect(game_id, {"key": keys["white"]}, {"key": keys["black"]})
        self.last_opened = opened = time.perf_counter()
        await play(table, lambda: time.perf_counter() < opened + ROUND_SECONDS - 1, self.latencies)
        table.close()
        self.last_resigned = time.perf_counter()
        if not table.over:
            await post(self.port, f"/api/games/{game_id}/resign", {}, self.rng.choice(sorted(keys.values())))


async def _run(server: Server, bots: int, watchers: int) -> None:
    port, rng = server.port, random.Random(1)
    keys = [(await post(port, "/api/players", {"name": f"Bot {n}", "bot": True}))["key"] for n in range(bots)]
    terms = {"name": "Open", "system": "swiss", "rounds": ROUNDS, "pause": 0, "clock": {"initial": 600}}
    tournament = (await post(port, "/api/tournaments", terms, keys[0]))["id"]
    calls, sockets, sizes = [asyncio.Event() for _ in keys], [], list[int]()
    for key, called in zip(keys, calls, strict=True):
        await post(port, f"/api/tournaments/{tournament}/join", {}, key)
        sockets.append(await follow(port, ["me"], lambda _, called=called: called.set(), key))  # type: ignore[misc]
    topics = [f"tournament:{tournament}", f"boards:{tournament}"]
    sockets += [await follow(port, topics, lambda frame: sizes.append(len(frame))) for _ in range(watchers)]

    players: list[float] = []
    others: list[float] = []
    paired_after, called_after, open_after = list[float](), list[float](), list[float]()
    tables = [await GambleTable(port, rng, spare_kings).open() for _ in range(OTHER_GAMES)]
    beside = asyncio.gather(*(play(table, lambda: len(open_after) < ROUNDS, others) for table in tables))
    cpu, started = sum(server.cpu()), time.perf_counter()
    since = started
    await post(port, f"/api/tournaments/{tournament}/start", {}, keys[0])
    for _ in range(ROUNDS):
        one = Round(port, rng, players)
        await asyncio.gather(*map(one.take_part, keys, calls))
        paired_after.append(one.first_called - since)
        called_after.append(one.last_called - since)
        open_after.append(one.last_opened - since)
        since = one.last_resigned
    await beside
    seconds, cpu = time.perf_counter() - started, sum(server.cpu()) - cpu
    view = await get(port, f"/api/tournaments/{tournament}")
    assert (view["status"], sum(each["points"] for each in view["standings"])) == (
        "over",
        ROUNDS * (bots // 2),
    )
    for socket in (*sockets, *(each for table in tables for each in table.sockets)):
        socket.close()
    row(
        server.name,
        max(paired_after),
        max(called_after),
        " ".join(f"{each:.2f}" for each in open_after),
        len(players),
        statistics.median(players),
        *(statistics.quantiles(each, n=100, method="inclusive")[98] for each in (players, others)),
        100 * cpu / seconds,
        sum(sizes) / watchers / seconds / 1000,
    )


async def swiss(servers: Servers, plan: Plan) -> None:
    bots, watchers = (32, 20) if plan.brief else (BOTS, WATCHERS)
    heading(
        f"A Swiss of {bots} bots with {watchers} watching",
        *(
            "server",
            "paired, worst s",
            "all told, worst s",
            "all seated, s by round",
            "actions",
            "p50 ms",
            "p99 ms",
        ),
        *("p99 ms of other games", "% of a core", "KB/s per watcher"),
    )
    for name in plan.own_servers:
        with servers.start(name) as server:
            await _run(server, bots, watchers)
