"""Runs the server's periodic jobs, which `app/wiring.py` lists."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, NoReturn

from app.errors import Unavailable
from app.store.db.writer import Conflict

logger = logging.getLogger(__name__)


class Every(NamedTuple):
    """Runs a job again `seconds` after it has ended or failed."""

    seconds: float
    job: Callable[[], Awaitable[object]]
    # Unless this is set, the first run waits too.
    at_once: bool = False


def always(job: Callable[[], Awaitable[object]]) -> Every:
    """Schedules a job that never returns. If it fails, it is started again a second later."""
    return Every(1, job, at_once=True)


def once(job: Callable[[], Awaitable[object]]) -> Every:
    return Every(math.inf, job, at_once=True)


@asynccontextmanager
async def running(schedule: Iterable[Every]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_repeat(each)) for each in schedule]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(entry: Every) -> NoReturn:
    await asyncio.sleep(0 if entry.at_once else entry.seconds)
    while True:
        try:
            # The next run makes up for an outage or a lost race.
            with suppress(Unavailable, Conflict):
                await entry.job()
        except Exception:
            logger.exception("Background work failed")
        await asyncio.sleep(entry.seconds)
