"""Wires the application together."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from app.api import admin, errors, pages
from app.api.guard import Guard
from app.api.limits import Limiter
from app.api.observability import health, monitoring
from app.api.routes import analysis, games, push, replays, teaching
from app.api.socket import game as game_socket
from app.api.socket.capacity import SocketsLimit
from app.api.socket.send_queue import SlowLane
from app.games.history.cache import ReplayCache
from app.games.live.background import Upkeep
from app.games.service import Games
from app.opponent import service as opponent
from app.settings import Settings, load_settings
from app.store.db.schema import open_database
from app.store.store import Store


def _calm_the_collector() -> None:
    """A full collection stops every game for as long as it takes to visit all modules and sockets."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)


def create_app(settings: Settings | None = None, make_games: Callable[[Store], Games] = Games) -> FastAPI:
    settings = settings or load_settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            store = Store(await asyncio.to_thread(open_database, settings.database_url))
            stack.push_async_callback(store.close)
            app.state.games = make_games(store)
            await stack.enter_async_context(Upkeep(app.state.games).running())
            await stack.enter_async_context(monitoring.running(app))
            await stack.enter_async_context(push.running(app))
            app.state.analyst = await stack.enter_async_context(
                opponent.running(settings, store, app.state.games)
            )
            _calm_the_collector()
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
    app.state.sockets_limit = SocketsLimit(per_address=settings.rate_limits)
    app.state.replay_cache = ReplayCache()
    app.state.slow_lane = SlowLane()
    app.add_middleware(Guard, limiter=app.state.limiter)
    monitoring.install(app)
    errors.install(app)
    app.include_router(health.router)
    app.include_router(games.router)
    app.include_router(game_socket.router)
    app.include_router(replays.router)
    app.include_router(teaching.router)
    app.include_router(push.router)
    app.include_router(analysis.router)
    admin.install(app)
    pages.install(app)
    return app
