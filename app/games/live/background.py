"""What a server does without being asked: the heartbeat, falling flags, presence, and other servers' news."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, NoReturn

from app.games.model.refusal import Refusal
from app.games.service import Games
from app.store.queries import reading
from app.store.queries.commits import Conflict
from app.store.store import Unavailable

from .timekeeper import BEAT_SECONDS

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._tasks: set[asyncio.Task[Any]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        games = self._games
        await games.presence.check_processes()
        chores: dict[Callable[[], Awaitable[None]], float] = {
            games.timekeeper.beat: BEAT_SECONDS,
            self._drop_flags: 0.25,
            games.presence.round: 0.2,
            games.presence.check_processes: 3,
            self._settle_doubts: 0.5,
            # For a notification that was lost, and for what a command did to the database.
            self._compare_all: 5,
        }
        for chore, seconds in chores.items():
            self._spawn(_repeat(chore, seconds))
        if games.news:
            self._spawn(games.news.keep_telling())
            self._spawn(
                games.news.keep_listening(self._hear, lambda: games.hub.doubtful.update(games.hub.rooms))
            )
        try:
            yield
        finally:
            with suppress(Unavailable, Conflict):
                await games.presence.sign_off()
                await games.timekeeper.beat()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _hear(self, item: str) -> None:
        """A game with a `seq` has changed; without one, who is connected to it has."""
        game_id, _, seq = item.partition(":")
        if game_id not in self._games.hub.rooms:
            return
        if seq.isdecimal():
            self._spawn(self._games.hub.catch_up(game_id, int(seq)))
        else:
            self._games.presence.changed_elsewhere.add(game_id)

    async def _drop_flags(self) -> None:
        async def drop(game_id: str) -> None:
            with suppress(Refusal, Unavailable):
                # Every change looks at the clock first.
                await self._games.change(game_id, lambda _game, _now: None)

        now = await self._games.timekeeper.now()
        await asyncio.gather(*map(drop, await self._games.store.read(reading.flags_due, now.play_time)))

    async def _settle_doubts(self) -> None:
        hub = self._games.hub
        ids, hub.doubtful = hub.doubtful, set()
        try:
            await self._compare(ids)
        except Unavailable:
            hub.doubtful |= ids

    async def _compare_all(self) -> None:
        await self._compare(list(self._games.hub.rooms))

    async def _compare(self, ids: Collection[str]) -> None:
        hub = self._games.hub
        ids = [game_id for game_id in ids if game_id in hub.rooms]
        if not ids:
            return
        stored = await self._games.store.read(reading.seqs_of, ids)
        for game_id in ids:
            room, seq = hub.rooms.get(game_id), stored.get(game_id)
            if room and room.game and (seq is None or room.game.seq < seq):
                self._spawn(hub.catch_up(game_id, seq))
        if self._games.store.shared:
            self._games.presence.changed_elsewhere.update(ids)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> NoReturn:
    while True:
        await asyncio.sleep(seconds)
        try:
            with suppress(Unavailable, Conflict):
                await chore()
        except Exception:
            logger.exception("Upkeep failed, and will be tried again")
