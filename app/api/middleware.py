"""Holds every request to the limits before anything parses it, and answers HEAD wherever GET works."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.games.model.refusal import Refusal

from . import limits
from .addresses import client_address
from .errors import refusal_response, route_path

# These requests play a game, or cost next to nothing. They never queue behind a crowd of others.
_PROMPT = re.compile(
    r"/healthz|/static/.*|/api/games/\w+(/(actions|undo|observation|join|resign|abort|claim|draw|chat))?"
)
_SHORT_TURN_SECONDS = 0.0003


class RequestLimits:
    """Paces new requests and sockets, and refuses a request that comes too often or whose body is unfit."""

    def __init__(self, app: ASGIApp, limiter: limits.Limiter) -> None:
        self._app = app
        self._limiter = limiter
        self._play, self._others = (
            limits.Throttle(limits.ARRIVALS_AT_ONCE),
            limits.Throttle(limits.OTHERS_AT_ONCE),
        )
        self._others_running, self._usual_switching = 0, sys.getswitchinterval()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._play.wait()
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            if not route_path(request).startswith(("/static/", "/healthz")):
                self._limiter.spend(limits.REQUESTS, client_address(request))
            unread = [await _read_body(request)]
        except Refusal as refusal:
            return await refusal_response(request, refusal)(scope, receive, send)
        except ClientDisconnect:
            return None

        async def receive_again() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        if _PROMPT.fullmatch(route_path(request)):
            await self._play.wait()
            return await self._app(scope, receive_again, send)
        # A GET keeps Python busy, and so does a crowd. A lone POST mostly waits for the database.
        reads, is_crowded = request.method in ("GET", "HEAD"), self._others.is_full
        seconds = limits.READING_TURN_SECONDS if reads else limits.OTHER_TURN_SECONDS
        # Requests in the queue count too, or a thread could begin a long wait between two of them.
        with self._switching_often() if reads or is_crowded else nullcontext():
            async with self._others.holding(seconds):
                return await self._app(scope, receive_again, send)

    @contextmanager
    def _switching_often(self) -> Iterator[None]:
        """Makes threads take short turns, or a commit would wait 5 ms for the lock at each of its steps.

        Short turns add a fifth to an action's CPU, so they last only while there are such requests.
        """
        self._others_running += 1
        sys.setswitchinterval(_SHORT_TURN_SECONDS)
        try:
            yield
        finally:
            self._others_running -= 1
            if not self._others_running:
                sys.setswitchinterval(self._usual_switching)


class HeadAsGet:
    """Routes HEAD as GET. The server still sees HEAD in its own scope, and so sends no body."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            return await self._app(scope, receive, send)
        as_get = {**scope, "method": "GET"}
        try:
            return await self._app(as_get, receive, send)
        finally:
            # The log and the metrics read the route from the original scope.
            scope["route"] = as_get.get("route")


async def _read_body(request: Request) -> bytes:
    path = route_path(request)
    upload_limit = limits.UPLOAD_BYTES.get(path)
    limit = upload_limit or limits.LONG_BODY_BYTES.get(path, limits.MAX_BODY_BYTES)
    too_large = Refusal("too_large", f"this request's body may have {limit} bytes")
    announced = int(request.headers.get("content-length", 0))
    if announced > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Refusal("invalid_request", f"the body did not arrive within {limits.BODY_SECONDS} s") from None
    if not body and "upgrade" in request.headers and (announced or "transfer-encoding" in request.headers):
        # Plain uvicorn prefers httptools where it is installed, and httptools silently drops such a body.
        raise Refusal("invalid_request", "the body did not arrive; send it again without the Upgrade header")
    if not upload_limit:
        limits.check_json_depth(bytes(body))
    return bytes(body)
