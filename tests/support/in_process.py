"""Runs the games service in the test's own process, on a real database and with a time set by hand."""

import asyncio
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

from app import wiring
from app.games.live.timekeeper import Timekeeper
from app.games.model.game import Seat, TimeControl
from app.games.service import Games
from app.games.transitions.seating import Terms
from app.rules import WHITE
from app.settings import Settings
from app.store.db.schema import open_database
from app.store.store import Store


class Viewer:
    """Stands in for a socket, and keeps the frames that it is sent."""

    def __init__(self, credential=None):
        self.credential = credential
        self.frames = []

    def send(self, frame, can_wait=False):
        self.frames.append(json.loads(frame))

    def dismiss(self, refusal):
        self.frames.append({"type": "error", "error": refusal.as_json()})

    @property
    def events(self):
        return [event for frame in self.frames for event in frame.get("events", ())]


class Installation:
    """Holds one database and one time, for as many processes as a test starts."""

    def __init__(self, database_url):
        self.engine = open_database(database_url)
        self.time = 1_800_000_000_000

    @asynccontextmanager
    async def process(self):
        """Starts a process, which does no background work unless the test asks for it."""
        store = Store(self.engine)
        try:
            timekeeper = Timekeeper(store, lambda: self.time)
            await timekeeper.beat()
            yield SimpleNamespace(store=store, timekeeper=timekeeper, games=Games(store, timekeeper))
        finally:
            await store.close()

    async def play_for(self, process, seconds):
        for _ in range(seconds // 2):
            self.time += 2000
            await process.timekeeper.beat()


def wire(process):
    """Gives the process all services and hooks of a server, but none of its periodic jobs."""
    services = wiring.Services(Settings(rate_limits=False), process.store, process.games)
    process.games.hooks.install(wiring.hooks(process.store, services))
    vars(process).update(vars(services))
    return process


async def timed_game(games, name="a"):
    """Starts a ten-minute game with White's clock running. The token hashes are `name` + "w" and "b"."""
    game = await games.create(Seat("Fox", f"{name}w"), Terms(WHITE, control=TimeControl(600)))
    game = await games.join(game.id, Seat("Owl", f"{name}b"))
    for done in range(6):
        await games.act(game.id, name + "wb"[done // 3], str(done), game.version + done, ["pass"])
    return await games.get(game.id)


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, 60))
