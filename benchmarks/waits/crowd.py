"""Sends one request many times, over many connections at once."""

import asyncio
from contextlib import suppress

import uvloop

from benchmarks.server.wire import request

# A browser has six connections to a server, so this is a school's worth.
_AT_ONCE = 128


def flood(port: int, method: str, path: str, content: bytes, key: str, scheme: str, count: int) -> int:
    """Returns how many requests were answered. Each has its own number in place of NUMBER in the path."""
    places, answered = iter(range(count)), list[int]()

    async def send() -> None:
        for place in places:
            # The baseline lacks some routes, and a full queue refuses some requests.
            with suppress(ConnectionError):
                await request(port, method, path.replace("NUMBER", str(place)), content, key, scheme)
                answered.append(place)

    async def send_all() -> None:
        await asyncio.gather(*(send() for _ in range(_AT_ONCE)))

    uvloop.run(send_all())
    return len(answered)
