"""What a server does without being asked: the heartbeat, falling flags, presence, and following others."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Any, NoReturn

from app.errors import Unavailable
from app.games.model.refusal import Refusal
from app.games.storage import reading
from app.store.cluster.notifications import Notifications
from app.store.db.writer import Conflict
from app.store.store import Store

from .hub import Hub
from .presence import Presence
from .timekeeper import BEAT_SECONDS, Timekeeper
from .updates import ANYTHING, MARK, Updates

logger = logging.getLogger(__name__)

# Comparing all rooms with the database at once would hold up the games.
_ROOMS_AT_ONCE, _SECONDS_BETWEEN_CHUNKS = 100, 0.05


class BackgroundWork:
    def __init__(
        self, store: Store, timekeeper: Timekeeper, hub: Hub, presence: Presence, updates: Updates
    ) -> None:
        self._store, self._timekeeper, self._hub, self._presence = store, timekeeper, hub, presence
        self._updates = updates
        self._behind: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    @asynccontextmanager
    async def running(self, notifications: Notifications | None) -> AsyncIterator[None]:
        hub, presence = self._hub, self._presence
        await presence.check_processes()
        await hub.outbox.open()
        intervals: dict[Callable[[], Awaitable[None]], float] = {
            self._timekeeper.beat: BEAT_SECONDS,
            self._drop_flags: 0.25,
            presence.round: 0.2,
            hub.outbox.poll: 1,
            presence.check_processes: 3,
            self._compare_possibly_stale: 0.5,
            self._mark_all_stale: 5,
        }
        for job, seconds in intervals.items():
            self._spawn(repeat(job, seconds))
        if notifications:
            self._spawn(notifications.keep_telling())
            self._spawn(notifications.keep_listening(self._hear, self._catch_up))
        try:
            yield
        finally:
            with suppress(Unavailable, Conflict):
                await presence.sign_off()
                await hub.outbox.close()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _catch_up(self) -> None:
        self._hub.possibly_stale.update(self._hub.rooms)
        self._updates.hear(ANYTHING)

    def _hear(self, item: str) -> None:
        """A game with a `seq` has changed; without one, who is connected to it has."""
        if item.startswith(MARK):
            self._updates.hear(item.removeprefix(MARK))
            return
        game_id, _, seq = item.partition(":")
        if (room := self._hub.rooms.get(game_id)) is None:
            return
        if not seq.isdecimal():
            self._presence.changed_elsewhere.add(game_id)
        elif room.game is None or room.game.seq < int(seq):
            if not self._behind:
                self._spawn(self._follow_others())
            self._behind.add(game_id)

    async def _follow_others(self) -> None:
        """One reading for all games of a notification."""
        ids, self._behind = self._behind, set()
        await self._hub.catch_up(ids)

    async def _drop_flags(self) -> None:
        async def drop(game_id: str) -> None:
            with suppress(Refusal, Unavailable):
                # Every change looks at the clock first.
                await self._hub.change(game_id, lambda _game, _now: None)

        now = await self._timekeeper.now()
        await asyncio.gather(*map(drop, await self._store.look_up(reading.flags_due, now.play_time)))

    async def _mark_all_stale(self) -> None:
        """For a notification that was lost, and for what a command did to the database."""
        if await self._store.others_may_have_written():
            self._hub.possibly_stale.update(self._hub.rooms)

    async def _compare_possibly_stale(self) -> None:
        ids, self._hub.possibly_stale = self._hub.possibly_stale, set()
        try:
            for chunk in reading.in_chunks(ids, _ROOMS_AT_ONCE):
                await self._compare(chunk)
                await asyncio.sleep(_SECONDS_BETWEEN_CHUNKS)
        except Unavailable:
            self._hub.possibly_stale |= ids

    async def _compare(self, ids: Collection[str]) -> None:
        hub = self._hub
        ids = [game_id for game_id in ids if game_id in hub.rooms]
        if not ids:
            return
        stored = await self._store.read(reading.seqs_of, ids)
        games = (room.game for game_id in ids if (room := hub.rooms.get(game_id)))
        await hub.catch_up([game.id for game in games if game and game.seq < stored.get(game.id, inf)])
        if self._store.shared:
            self._presence.changed_elsewhere.update(ids)


async def repeat(job: Callable[[], Awaitable[None]], seconds: float) -> NoReturn:
    while True:
        await asyncio.sleep(seconds)
        try:
            with suppress(Unavailable, Conflict):
                await job()
        except Exception:
            logger.exception("Background work failed, and will be tried again")
