"""Starts and stops the computer's parts with the server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.computer.processes import usable_cores
from app.games.service import Games
from app.settings import Settings
from app.store.store import Store
from app.study.review.analysis import Analyst

from .hints import Hints
from .player import Computer
from .workers import Workers


@asynccontextmanager
async def running(settings: Settings, store: Store, games: Games) -> AsyncIterator[tuple[Analyst, Hints]]:
    # Unless told otherwise, half the cores stay free for the games between people.
    workers = Workers(settings.computer_workers or max(1, usable_cores() // (2 * settings.workers)))
    computer = Computer(store, games, workers, settings.computer_pace)
    analyst = Analyst(store, games, workers)
    tasks = [asyncio.create_task(part.serve()) for part in (computer, analyst, workers)]
    try:
        yield analyst, Hints(games, workers)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
