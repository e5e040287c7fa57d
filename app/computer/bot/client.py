"""Sends requests and opens sockets with a player's key. Both outlast a restart of the server."""

import asyncio
import json
import logging
import random
from collections.abc import AsyncGenerator, Iterator
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

logger = logging.getLogger(__name__)

Json = dict[str, Any]

_ANSWER_SECONDS = 10
# The pause is short, because clocks run again soon after a restart.
_MAX_PAUSE_SECONDS = 2
# After these close codes, reconnecting would not help.
_FINAL_CLOSE_CODES = (4401, 4403, 4404)


class Refused(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]


def _pauses() -> Iterator[float]:
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(2 * pause, _MAX_PAUSE_SECONDS)


class Client:
    def __init__(self, http: httpx.AsyncClient, key: str) -> None:
        self._http, self._key = http, key
        self._reachable = True

    async def request(self, method: str, path: str, body: Json | None = None) -> Json:
        """Sends a request until it is answered, as all of them are safe to repeat. Raises Refused."""
        headers, pauses = {"Authorization": f"Player {self._key}"}, _pauses()
        while True:
            try:
                response = await self._http.request(
                    method, path, json=body, headers=headers, timeout=_ANSWER_SECONDS
                )
            except httpx.TransportError as error:
                self._note(str(error) or type(error).__name__)
                await asyncio.sleep(next(pauses))
                continue
            if response.status_code < 500 and response.status_code != 429:
                self._note(None)
                return _answer_of(response)
            self._note(f"status {response.status_code}")
            wait = response.headers.get("Retry-After", "")
            await asyncio.sleep(int(wait) if wait.isdecimal() else next(pauses))

    async def frames(self, path: str, **hello: object) -> AsyncGenerator[Json]:
        """Yields a socket's frames, and says `hello` again after each reconnection. Raises Refused."""
        url, pauses = "ws" + str(self._http.base_url.join(path)).removeprefix("http"), _pauses()
        while True:
            error: Json | None = None
            try:
                # Frames pile up while a player thinks, and must not keep pings from being answered.
                async with connect(url, max_queue=None, ping_interval=5, ping_timeout=10) as socket:
                    await socket.send(json.dumps({"type": "hello", "key": self._key, **hello}))
                    while True:
                        frame = json.loads(await socket.recv())
                        if frame["type"] == "error":
                            error = frame["error"]
                        else:
                            pauses = _pauses()
                            yield frame
            except (OSError, TimeoutError, WebSocketException) as failure:
                close = getattr(failure, "rcvd", None)
                if error and close and close.code in _FINAL_CLOSE_CODES:
                    raise Refused(error) from None
            await asyncio.sleep(next(pauses))

    def _note(self, failure: str | None) -> None:
        if failure and self._reachable:
            logger.info("No answer from %s (%s); trying until it answers", self._http.base_url, failure)
        elif not failure and not self._reachable:
            logger.info("The server answers again")
        self._reachable = not failure


def _answer_of(response: httpx.Response) -> Json:
    try:
        answer: Json = response.json()
        if response.is_success:
            return answer
        error = Refused(answer["error"])
    except (ValueError, KeyError, TypeError):
        message = f"{response.url} answers with status {response.status_code}, and not as Gamble Chess does"
        error = Refused({"code": "other_server", "message": message})
    raise error
