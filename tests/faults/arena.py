"""Runs servers, their database and live games, with a proxy on every connection between them."""

import asyncio
import hashlib
import random
import threading
from contextlib import suppress
from itertools import product

import httpx
from sqlalchemy import insert

from app.games.live.timekeeper import system_time
from app.games.storage.tables import seeds
from app.rules import commitment_of
from app.store.db.engine import connect, writing
from tests.faults.clients import Client, Ledger
from tests.faults.proxy import Proxy
from tests.support.servers import UNSTAGED, Server, wait_until

_TABLES = 4
_GAMES_PER_TABLE = 2000
# Each player has two tabs, which race each other. The last tab is a spectator's.
_TABS = ("white", "white", "black", "black", None)
PATIENCE_SECONDS = 90


class Arena:
    """Clients and proxies live on a thread of their own; faults and checks come from the caller's."""

    def __init__(self, folder, seed, postgres=None, command=UNSTAGED):
        self.seed, self.rng = seed, random.Random(seed)
        self.folder, self.postgres = folder, postgres
        self.ledger = Ledger()
        self.clients = []
        self.playing = False
        self._current = {}
        self._tasks = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._http = httpx.AsyncClient(trust_env=False, verify=False, timeout=8)
        self.database_url = served_url = (
            postgres.new_database() if postgres else f"sqlite:///{folder}/games.db"
        )
        self.database_proxies = [self._proxy(postgres.port) for _ in range(2)] if postgres else []
        urls = [served_url.replace(f":{postgres.port}/", f":{line.port}/") for line in self.database_proxies]
        self.servers = [
            Server(folder, database_url=url, command=command, wait=False) for url in urls or [served_url]
        ]
        for server in self.servers:
            server.wait_until_ready()
        self._promise_seeds()
        self.client_proxies = [self._proxy(server.port) for server in self.servers]
        for table in range(_TABLES):
            self._loop.call_soon_threadsafe(self.spawn, self._keep_table(table, self._new_rng()))
        wait_until(lambda: len(self._current) == _TABLES, PATIENCE_SECONDS)

    def close(self):
        self.run(self._stop_clients())
        for server in self.servers:
            server.stop()
        for proxy in (*self.client_proxies, *self.database_proxies):
            self.run(proxy.stop())
        self.run(asyncio.sleep(0.1))
        self._loop.call_soon_threadsafe(self._loop.stop)

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def pause(self):
        """Stops the play. This runs on the clients' thread, so that none is just about to send a request."""
        self.playing = False

    def spawn(self, work):
        def done(task):
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.ledger.complaints.append(repr(task.exception()))

        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)

    async def post(self, rng, path, body, token=None):
        url = f"http://127.0.0.1:{rng.choice(self.client_proxies).port}/api/games{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return (await self._http.post(url, json=body, headers=headers)).json()

    def await_play(self, actions=5):
        """Waits until every table has played `actions` more actions or begun a new game, without any help."""

        def places():
            assert not self.ledger.complaints, self.ledger.complaints
            return [(each.game_id, each.view["version"] if each.view else 0) for each in self.players]

        before = places()
        wait_until(
            lambda: all(
                game != old_game or version >= old_version + actions
                for (game, version), (old_game, old_version) in zip(places(), before, strict=True)
            ),
            PATIENCE_SECONDS,
        )

    def await_unavailable(self):
        before = self.ledger.counts["unavailable"]
        wait_until(lambda: self.ledger.counts["unavailable"] > before, PATIENCE_SECONDS)

    @property
    def players(self):
        """Lists one client from each table."""
        return [self._current[table] for table in range(_TABLES)]

    def _new_rng(self):
        return random.Random(self.rng.getrandbits(64))

    def _proxy(self, port):
        return self.run(Proxy(port, self._new_rng()).start())

    def _secret(self, *purpose):
        """Derives a secret from the arena's seed alone, however many requests had to be repeated before."""
        return hashlib.sha256(repr((self.seed, *purpose)).encode()).hexdigest()

    def _promise_seeds(self):
        """Stores seeds as `POST /api/seeds` would, so that the server rolls the same dice in each run."""
        games = product(range(_TABLES), range(_GAMES_PER_TABLE))
        rows = [
            {"commitment": commitment_of(seed), "seed": seed, "created_at": system_time()}
            for seed in (self._secret("dice", *game) for game in games)
        ]
        engine = connect(self.database_url)
        with writing(engine) as connection:
            connection.execute(insert(seeds), rows)
        engine.dispose()

    async def _keep_table(self, table, rng):
        for number in range(_GAMES_PER_TABLE):
            tokens = {color: self._secret(color, table, number)[:32] for color in ("white", "black")}
            settings = {
                "color": "white",
                "clock": {"initial": 10_800, "increment": 5},
                "commitment": commitment_of(self._secret("dice", table, number)),
            }
            game_id = (await self._post_until_answered(rng, "", {"token": tokens["white"], **settings}))["id"]
            await self._post_until_answered(rng, f"/{game_id}/join", {"token": tokens["black"]})
            tabs = [
                Client(
                    self, random.Random(self._secret(tab, table, number)), game_id, color, tokens.get(color)
                )
                for tab, color in enumerate(_TABS)
            ]
            self.clients += tabs
            self._current[table] = tabs[0]
            for tab in tabs:
                self.spawn(tab.run())
            while not all(tab.finished for tab in tabs):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        raise AssertionError("this table has used up its seeds")

    async def _post_until_answered(self, rng, path, body):
        while True:
            with suppress(httpx.TransportError):
                answer = await self.post(rng, path, body)
                if "error" not in answer:
                    return answer
                assert answer["error"]["code"] == "unavailable", answer
            await asyncio.sleep(0.2)

    async def _stop_clients(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._http.aclose()
