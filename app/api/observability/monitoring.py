"""Serves `/metrics`, and logs requests and the status of games."""

import hmac
import logging
import time

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.games.model.lifecycle import GameCreated, GameEnded, GameStarted
from app.games.model.refusal import Refusal

logger = logging.getLogger(__name__)

# This variable names a temporary folder that the workers of one `serve` share.
WORKER_FOLDER = "GAMBLE_CHESS_WORKER_FOLDER"


def install(app: FastAPI) -> None:
    app.state.metrics = None
    app.add_middleware(RequestRecorder)
    if app.state.settings.metrics_token:
        app.add_api_route("/metrics", _show_metrics, name="metrics", include_in_schema=False)


def _show_metrics(request: Request) -> Response:
    """Asks for the token from every address, since behind a proxy everyone comes from loopback."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    token = request.app.state.settings.metrics_token
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode("latin-1"), token.encode()):
        raise Refusal("bad_token", "send the metrics token as Authorization: Bearer TOKEN")
    text, media_type = request.app.state.metrics.scrape()
    return Response(text, media_type=media_type)


def log_status(event: GameCreated | GameStarted | GameEnded) -> None:
    game = event.game
    # A game that starts as it is created gets one record.
    if not isinstance(event, GameCreated) or game.status == "waiting":
        reason = {"reason": game.result.reason} if game.result else {}
        logger.info("game", extra={"fields": {"game": game.id, "status": game.status, **reason}})


class RequestRecorder:
    """Records the route's name, and nothing that the client wrote: no path, query or header."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.monotonic(), 0

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, note_status)
        except Exception:
            status = status or 500
            raise
        finally:
            if status:
                _record(scope, status, time.monotonic() - start)


def _record(scope: Scope, status: int, seconds: float) -> None:
    route = getattr(scope.get("route"), "name", "other")
    if metrics := scope["app"].state.metrics:
        metrics.requests.labels(route, status).inc()
    if status >= 400 or route not in ("check_health", "metrics"):
        fields = {"method": scope["method"], "route": route, "status": status, "ms": round(1000 * seconds, 1)}
        logger.info("request", extra={"fields": fields})
