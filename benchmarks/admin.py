"""Times the admin's list, searches and overview with 100,000 saved games, and with 1,000.

    python -m benchmarks.admin [--databases sqlite postgres] [--games 100000] [--rounds 15]

Two real servers take turns, so that whatever else the machine does hits both alike. The exit status is 1
if an answer takes more than 3 times as long on the large one. Those in BOUNDED read up to a stated number
of rows, which the small one does not reach, and do not count for that.
"""

import argparse
import json
import secrets
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import httpx
from sqlalchemy import Engine, Table, insert

from app.store.db.engine import is_sqlite, writing
from app.store.db.schema import open_database
from app.tables import metadata
from benchmarks.saved_games import add_saved_games
from benchmarks.server.plan import heading, row
from benchmarks.server.servers import Server, Servers

FEW_GAMES = 1000
TARGET_RATIO = 3
BOUNDED = ("a word in the chat", "a part of a player's name", "idle games")
_REQUESTS_PER_ROUND = 10


class Site(NamedTuple):
    server: Server
    browser: httpx.Client
    # Each path is listed under the name of what it asks for.
    paths: dict[str, str]


def _paths(browser: httpx.Client, middle_id: str) -> dict[str, str]:
    middle = browser.get(f"/admin/api/games/{middle_id}").json()["game"]
    month = [(datetime.now(UTC) - timedelta(days=ago)).date() for ago in (200, 170)]
    searches = {
        "list": "",
        "list, from the middle": f"after={middle['created_at']}.{middle_id}",
        "list, longest first": "sort=longest",
        "a pasted link": f"q=https://chess.example.org/g/{middle_id}",
        "a frequent player": "q=müller",
        "a rare player": "q=rare",
        "a part of many names": "q=kat",
        "one letter": "q=a",
        "nobody's name": "q=xyzzy",
        "running games": "status=playing",
        "draws": "result=draw",
        "one month": f"from={month[0]}&to={month[1]}",
        "player and result": "q=fox&result=white",
        "two names": "q=fox vs müller",
        "rated games": "rated=true",
        "reported games": "reported=open",
        "idle games": "idle=week",
        "a word in the chat": "chat=potato",
    }
    pages = {
        "overview": "",
        "reports": "/reports",
        "players": "/players",
        "a part of a player's name": "/players?q=77",
    }
    return {name: f"/admin{path}" for name, path in pages.items()} | {
        name: f"/admin/games?{query}" for name, query in searches.items()
    }


def _add_abuse(engine: Engine, ids: list[str]) -> None:
    """Adds a message for each game, a player for every 10, and 30 reports. Only the lists read them."""
    entry = {"seq": 10**6, "kind": "chat", "seat": 0, "version": 0, "actions": "", "first_event": 10**6}
    texts = [
        "You play like a potato" if at % 30 == 0 else f"Good game, schön! {at}" for at in range(len(ids))
    ]
    chat = ({"type": "chat", "by": "white", "at": 0, "n": 10**6, "text": text} for text in texts)
    rows: dict[Table, list[dict[str, object]]] = {
        metadata.tables["entries"]: [
            {**entry, "game_id": game_id, "at": at, "events": json.dumps([message])}
            for at, (game_id, message) in enumerate(zip(ids, chat, strict=True))
        ],
        metadata.tables["players"]: [
            {"id": f"p{at}", "name": f"Player {at}", "bot": False, "created_at": at}
            for at in range(len(ids) // 10)
        ],
        metadata.tables["reports"]: [
            {"game_id": game_id, "seat": 1, "text": "Rude", "created_at": 0}
            for game_id in ids[:: len(ids) // 30]
        ],
    }
    with writing(engine) as connection:
        for table, added in rows.items():
            connection.execute(insert(table), added)
        if not is_sqlite(connection):
            connection.exec_driver_sql("ANALYZE")


@contextmanager
def _site(servers: Servers, database: str, games: int) -> Iterator[Site]:
    url, password = servers.new_database(database), secrets.token_hex()
    engine = open_database(url)
    ids = add_saved_games(engine, games)
    _add_abuse(engine, ids)
    engine.dispose()
    with (
        servers.start(database, database_url=url, env={"GAMBLE_CHESS_ADMIN_PASSWORD": password}) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=60) as browser,
    ):
        browser.post("/admin/login", data={"password": password})
        for _ in range(3):
            browser.post("/api/games", json={"name": "Rare guest"}).raise_for_status()
        yield Site(server, browser, _paths(browser, ids[len(ids) // 2]))


def _round(site: Site, name: str) -> tuple[list[float], float]:
    """Returns each request's milliseconds, and the CPU's per request, including the database's."""
    waits, cpu_before = [], sum(site.server.cpu())
    for _ in range(_REQUESTS_PER_ROUND):
        start = time.perf_counter()
        site.browser.get(site.paths[name]).raise_for_status()
        waits.append(1000 * (time.perf_counter() - start))
    return waits, 1000 * (sum(site.server.cpu()) - cpu_before) / _REQUESTS_PER_ROUND


def compare(database: str, games: int, round_count: int) -> float:
    """Prints a table of medians, and returns the highest ratio of the times to answer."""
    ratios: list[float] = []
    with (
        Servers() as servers,
        _site(servers, database, games) as large,
        _site(servers, database, FEW_GAMES) as small,
    ):
        sizes = [f"{count:,} games" for count in (FEW_GAMES, games)]
        columns = [f"{unit}, {size}" for unit in ("ms", "CPU ms") for size in sizes]
        heading(database, "page", *columns[:2], "ratio", *columns[2:], "ratio")
        for name in small.paths:
            # The first round only warms up.
            rounds = [(_round(small, name), _round(large, name)) for _ in range(round_count + 1)][1:]
            sides = list(zip(*rounds, strict=True))
            few, many = (statistics.median(wait for waits, _ in side for wait in waits) for side in sides)
            few_cpu, many_cpu = (statistics.median(cpu for _, cpu in side) for side in sides)
            row(name, few, many, many / few, few_cpu, many_cpu, many_cpu / few_cpu)
            ratios += [] if name in BOUNDED else [many / few]
    return max(ratios)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The admin pages with many saved games, beside few.")
    parser.add_argument(
        "--databases", nargs="+", choices=("sqlite", "postgres"), default=("sqlite", "postgres")
    )
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=15, help=f"of {_REQUESTS_PER_ROUND} requests each")
    arguments = parser.parse_args()
    worst = max(compare(database, arguments.games, arguments.rounds) for database in arguments.databases)
    sys.exit(worst > TARGET_RATIO)
