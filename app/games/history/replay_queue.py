"""Replays whole games in one thread beside the event loop, because that is slow next to one action."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from app.games.model.refusal import Refusal

MAX_WAITING = 100

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, thread_name_prefix="replay")
_waiting: set[object] = set()


async def in_replay_queue(work: Callable[[], T]) -> T:
    if len(_waiting) >= MAX_WAITING:
        raise Refusal("unavailable", "too many replays are waiting; ask again shortly", retry_after=2)
    _waiting.add(place := object())
    try:
        return await asyncio.get_running_loop().run_in_executor(_thread, work)
    finally:
        _waiting.discard(place)
