"""Makes the services and connects them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI

from app.admin.abuse import AbuseService
from app.admin.retention.sweeper import Sweeper
from app.admin.service import AdminService
from app.api.observability import monitoring
from app.api.routes import push
from app.competition.lobby.service import Lobby
from app.competition.ratings.service import Ratings
from app.competition.tournaments.service import Tournaments
from app.computer.seat import service as opponent
from app.games.live.updates import ANYTHING
from app.games.service import Games
from app.players.identity.devices import Devices
from app.players.identity.service import Players
from app.players.moderation.service import Moderation
from app.players.privacy.download import Downloads
from app.players.privacy.erasure import ERASED, Eraser
from app.players.push.notifier import Notifier
from app.settings import Settings
from app.store.db.schema import open_database, sole_server
from app.store.store import Store


@asynccontextmanager
async def running(
    app: FastAPI, settings: Settings, make_games: Callable[[Store], Games]
) -> AsyncIterator[None]:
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
        games.updates.listeners.append(lambda name: name in (ERASED, ANYTHING) and state.replay_cache.clear())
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
        yield
