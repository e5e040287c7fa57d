"""Wires the application together."""

import asyncio
import gc
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version
from types import FrameType

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from app.admin.abuse import AbuseService
from app.admin.service import AdminService
from app.api import admin, errors, openapi, pages
from app.api.guard import Guard
from app.api.limits import Limiter
from app.api.observability import health, monitoring
from app.api.routes import analysis, devices, lobby, positions, push, puzzles, ratings, replays, teaching
from app.api.routes import games as game_routes
from app.api.routes import moderation as moderation_routes
from app.api.routes import players as player_routes
from app.api.routes import tournaments as tournament_routes
from app.api.socket import game as game_socket
from app.api.socket import topics as topics_socket
from app.api.socket.capacity import SocketsLimit
from app.api.socket.send_queue import Sender
from app.games.history.cache import ReplayCache
from app.games.live.updates import ANYTHING
from app.games.service import Games
from app.lobby.service import Lobby
from app.moderation.service import Moderation
from app.opponent import service as opponent
from app.players.devices import Devices
from app.players.service import Players
from app.privacy.download import Downloads
from app.privacy.erasure import ERASED, Eraser
from app.push.notifier import Notifier
from app.ratings.service import Ratings
from app.retention.sweeper import Sweeper
from app.settings import Settings, load_settings
from app.store.db.schema import open_database, sole_server
from app.store.store import Store
from app.tournaments.service import Tournaments


def _tune_garbage_collection() -> None:
    """A collection stops every game while it visits their sockets and states, so it must be rare.

    Neither an action nor a socket leaves a cycle. So one is due only once the server has grown by 100 games.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 1, 30)


def _before_shutdown(callback: Callable[[], None]) -> None:
    """ASGI tells of a shutdown only after the server has closed all sockets, so this follows its signals."""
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
        async with AsyncExitStack() as stack:
            stack.enter_context(sole_server(settings.database_url))
            store = Store(await asyncio.to_thread(open_database, settings.database_url))
            stack.push_async_callback(store.close)
            state, start = app.state, stack.enter_async_context
            games = state.games = make_games(store)
            players = state.players = Players(store, games)
            state.devices = Devices(store, games, players)
            state.ratings = Ratings(store, games, players)
            state.tournaments = Tournaments(store, games, players)
            state.moderation = Moderation(store, games, players, limit_new_players=settings.rate_limits)
            state.lobby = Lobby(store, games, players, state.moderation)
            state.downloads, state.eraser = Downloads(store, players), Eraser(store, games, players)
            games.updates.listeners.append(
                lambda name: name in (ERASED, ANYTHING) and state.replay_cache.clear()
            )
            state.admin, state.abuse = AdminService(store, games), AbuseService(store, games, players)
            state.notifier = Notifier(store, games, push.compose_message, settings.push_origins)
            stack.push_async_callback(state.notifier.close)
            await start(games.running())
            await start(players.running())
            await start(state.moderation.running())
            await start(state.eraser.running())
            await start(state.ratings.running())
            await start(state.tournaments.running())
            await start(monitoring.running(app))
            state.analyst, state.hints = await start(opponent.running(settings, store, games))
            state.sweeper = Sweeper(store, games, settings.keep_games_days)
            await start(state.sweeper.running())
            _before_shutdown(games.stop_clocks)
            _tune_garbage_collection()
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
    app.state.sender = Sender()
    app.add_middleware(Guard, limiter=app.state.limiter)
    monitoring.install(app)
    errors.install(app)
    openapi.install(app)
    # Routes are tried in order, so the most frequent come first.
    app.include_router(game_socket.router)
    app.include_router(game_routes.router)
    app.include_router(health.router)
    app.include_router(player_routes.router)
    app.include_router(devices.router)
    app.include_router(topics_socket.router)
    app.include_router(lobby.router)
    app.include_router(ratings.router)
    app.include_router(tournament_routes.router)
    app.include_router(moderation_routes.router)
    app.include_router(replays.router)
    app.include_router(positions.router)
    app.include_router(teaching.router)
    app.include_router(puzzles.router)
    app.include_router(push.router)
    app.include_router(analysis.router)
    admin.install(app)
    pages.install(app)
    return app
