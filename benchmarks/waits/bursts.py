"""Measures how long other games wait while one address sends as much at once as the limits allow."""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
import uvloop

from app.api import limits
from app.computer.processes import ProcessPool
from benchmarks.server.plan import heading, row
from benchmarks.server.tables import GambleTable, spare_kings
from benchmarks.server.wire import post

from .comparing import Comparison, Missing, Side
from .crowd import flood
from .data import SIZES, round_of
from .routes import PAGES, READINGS, sendings

# So many other games each act ten times a second.
_GAMES, _INTERVAL = 10, 0.1
_QUIET_SECONDS = 2
_WRONG_LOGIN = "/admin/api/login"

Burst = Callable[[], Awaitable[object]]


async def _beside_games(port: int, burst: Burst) -> tuple[float, float]:
    """Returns the burst's length and the other games' p99, in milliseconds."""
    rng, waits = random.Random(1), list[float]()
    tables = [await GambleTable(port, rng, spare_kings).open() for _ in range(_GAMES)]

    async def play(table: GambleTable) -> None:
        due = time.perf_counter() + rng.uniform(0, _INTERVAL)
        while not table.over:
            await asyncio.sleep(due - time.perf_counter())
            await table.act()
            waits.append(1000 * (time.perf_counter() - due))
            due = max(due + _INTERVAL, time.perf_counter())
            if done.is_set():
                return

    done, start = asyncio.Event(), time.perf_counter()
    playing = asyncio.gather(*map(play, tables))
    try:
        await burst()
        length = 1000 * (time.perf_counter() - start)
        # A shorter time would have too few actions for a p99.
        await asyncio.sleep(_QUIET_SECONDS - length / 1000)
    finally:
        done.set()
        await playing
        for table in tables:
            table.close()
    return length, statistics.quantiles(waits, n=100, method="inclusive")[98]


async def _flood(crowd: ProcessPool, side: Side, method: str, path: str, body: Any, count: int) -> None:
    content = b"" if body is None else msgspec.json.encode(body)
    proof = (side.admin_token, "Bearer") if path.startswith("/admin") else (side.club.key, "Player")
    answered = await asyncio.wrap_future(crowd.submit(flood, side.port, method, path, content, *proof, count))
    if not answered and path != _WRONG_LOGIN:
        side.fail(f"{path} was never answered")


async def _pair_last_round(side: Side) -> None:
    rounds = side.ask("GET", "/api/tournaments/{tournament}").json()["rounds"]
    await post(side.port, f"/api/games/{side.club.last_game}/resign", {}, side.club.last_key)
    await round_of(side.port, side.club.tournament, len(rounds) + 1)


def _bursts(crowd: ProcessPool, side: Side, bodies: dict[str, Any]) -> dict[str, Burst]:
    actions = len(bodies["/api/replays"]["actions"])
    replays = limits.REPLAYS.burst // (1 + actions // limits.ACTIONS_PER_REPLAY)
    counts = {
        "GET /t/{tournament}": SIZES["large"].entrants,
        "POST /api/qr": limits.QR_CODES.burst,
        "POST /api/replays": replays,
        "GET /pictures/games/{game}.png?at=NUMBER": min(replays, limits.PICTURES.burst),
        "POST /api/analysis": limits.LINES.burst // (1 + actions // limits.ACTIONS_PER_EXERCISE),
        "POST /api/positions/check": limits.POSITION_CHECKS.burst,
        "POST /api/games": limits.NEW_GAMES.burst,
        "GET /api/me/export": limits.DOWNLOADS.burst,
        "POST /api/players": limits.NEW_PLAYERS.burst,
        "GET /api/games/{game}/position?turn=NUMBER": replays,
        "GET /api/games/{game}/record": limits.REPLAYS.burst,
        "GET /api/games/{game}/record.txt": limits.REPLAYS.burst,
        "GET /api/tournaments/{tournament}/records.jsonl": 1,
        # These take long, so fewer keep the server busy.
        "GET /admin/games/{game}": 50,
        "GET /admin/api/games/{game}": 50,
        "GET /admin/api/games/{game}/history": 50,
        "GET /admin/api/games.csv": 5,
    }
    # The rest have no limit of their own. A sixth of that on all requests keeps the server as busy as all.
    for path in (*PAGES, *READINGS, "/api/me/progress", *bodies):
        line = f"{'POST' if path in bodies else 'GET'} {path.replace('{long}', '{game}')}"
        counts.setdefault(line, limits.REQUESTS.burst // 6)
    found: dict[str, Burst] = {"nothing": partial(asyncio.sleep, _QUIET_SECONDS)}
    for line, count in counts.items():
        method, path = line.split()
        body = bodies.get(path, {} if method == "POST" else None)
        found[f"{count} × `{line}`"] = partial(_flood, crowd, side, method, side.path(path), body, count)
    return found | {"pairing the last round": partial(_pair_last_round, side)}


def bursts(it: Comparison) -> None:
    # The crowd has a process of its own, or its work would count as the other games' waiting.
    with ProcessPool(1, niceness=10) as crowd:
        crowd.submit(flood, it.sides[1].port, "GET", "/healthz", b"", "", "", 1).result()
        _compare(it, crowd)


def _compare(it: Comparison, crowd: ProcessPool) -> None:
    heading(
        "In milliseconds",
        "burst",
        "its length before",
        "now",
        "others' p99 before",
        "now",
        "now, against none",
    )
    bodies, usual = sendings(it.sides[1]) | {_WRONG_LOGIN: {"password": "wrong"}}, 0.0
    old, new = (_bursts(crowd, side, bodies) for side in it.sides)
    for name in new:
        if not re.search(it.only, name) and name != "nothing":
            continue
        before: tuple[object, object]
        try:
            before = uvloop.run(_beside_games(it.sides[0].port, old[name]))
        except Missing:
            before = "", ""
        except ConnectionError:
            before = "", "actions fail"
        length, p99 = uvloop.run(_beside_games(it.sides[1].port, new[name]))
        usual = usual or p99
        row(name, before[0], length, before[1], p99, p99 / usual)
