"""Makes the web application: its routes, and what runs from its start to its shutdown."""

import gc
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from types import FrameType

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from app import wiring
from app.api import admin, errors, openapi, pages
from app.api.limits import SPECTATORS_AT_ONCE, Limiter, Throttle
from app.api.middleware import HeadAsGet, RequestLimits
from app.api.observability import health, monitoring
from app.api.pages import operator
from app.api.routes import (
    analysis,
    computer,
    devices,
    lobby,
    positions,
    preferences,
    push,
    puzzles,
    ratings,
    replays,
    teaching,
)
from app.api.routes import games as game_routes
from app.api.routes import moderation as moderation_routes
from app.api.routes import players as player_routes
from app.api.routes import tournaments as tournament_routes
from app.api.socket import game as game_socket
from app.api.socket import topics as topics_socket
from app.games.service import Games
from app.settings import Settings, load_settings
from app.store.store import Store

# Routes are tried in order, so the most frequent come first.
_ROUTE_MODULES = (
    game_socket,
    game_routes,
    health,
    player_routes,
    devices,
    preferences,
    topics_socket,
    lobby,
    ratings,
    tournament_routes,
    moderation_routes,
    replays,
    positions,
    teaching,
    puzzles,
    push,
    analysis,
    computer,
)


def _before_shutdown(callback: Callable[[], None]) -> None:
    """Calls back on SIGINT and SIGTERM, because ASGI reports a shutdown only after all sockets are closed."""
    if threading.current_thread() is not threading.main_thread():
        return
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        callback()
        if callable(servers_own := handlers[signal.Signals(number)]):
            servers_own(number, frame)

    for number in filter(lambda each: callable(handlers[each]), handlers):
        signal.signal(number, handle)


def create_app(settings: Settings | None = None, make_games: Callable[[Store], Games] = Games) -> FastAPI:
    settings = settings or load_settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with wiring.running(settings, make_games) as services:
            for name, service in vars(services).items():
                setattr(app.state, name, service)
            _before_shutdown(services.games.stop_clocks)
            # A collection stops every game. At the usual rate, 3,000 games would wait for seconds.
            gc.set_threshold(50_000, 1, 10)
            # What exists by now stays, so no collection need visit it.
            gc.freeze()
            yield

    app: FastAPI = FastAPIOffline(
        title="Gamble Chess",
        summary="Klaus Thalhammer's Ultimate Gamble Chess, played online.",
        version=version("gamble-chess"),
        root_path=settings.root_path,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=lifespan,
    )
    app.state.settings = settings
    app.state.limiter = Limiter(enabled=settings.rate_limits)
    app.state.spectators_throttle = Throttle(SPECTATORS_AT_ONCE)
    app.state.admin_throttle, app.state.log_throttle = Throttle(1), Throttle(1)
    app.add_middleware(HeadAsGet)
    app.add_middleware(RequestLimits, limiter=app.state.limiter)
    monitoring.install(app)
    errors.install(app)
    openapi.install(app)
    for router in (*(each.router for each in _ROUTE_MODULES), *pages.ROUTERS, *admin.ROUTERS):
        # `include_router` would build every route a second time, during the first request.
        app.routes.extend(router.routes)
    operator.install(app)
    return app
