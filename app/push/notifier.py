"""Tells a player who does not have the game open that the game waits for them, or is over.

Only the process that commits a change hears of it here, so each message is sent once.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Mapping
from contextlib import asynccontextmanager

from app.errors import Unavailable
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.rules import BLACK, WHITE
from app.store.queries.commits import Conflict
from app.store.store import Store

from . import queries as stored
from .sender import PushSender, new_private_key, service_of

logger = logging.getLogger(__name__)

# The message for a colour of a game, in a language.
Compose = Callable[[Game, int, str], Mapping[str, str]]

_DRAIN_SECONDS = 3


class Notifier:
    def __init__(self, store: Store, games: Games, compose: Compose, also_trusted: Collection[str]) -> None:
        self._store, self._games = store, games
        self._compose = compose
        self._also_trusted = also_trusted
        self._sender: PushSender | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Notifier"]:
        self._games.listeners.append(self.on_commit)
        try:
            yield self
        finally:
            self._games.listeners.remove(self.on_commit)
            await self.close()

    async def subscribe(self, subscription: stored.Subscription) -> None:
        if service_of(subscription.endpoint, self._also_trusted) is None:
            raise Refusal("invalid_request", "endpoint: not the address of a known push service")
        await self._store.write(stored.subscribe, subscription)

    async def is_subscribed(self, game: Game, color: int, endpoint: str) -> bool:
        found = await self._store.read(stored.subscriptions_of, game.id, color)
        return any(each.endpoint == endpoint and game.color_of(each.token_hash) == color for each in found)

    async def unsubscribe(self, game_id: str, color: int, endpoint: str) -> None:
        await self._store.write(stored.unsubscribe, game_id, color, endpoint)

    async def sender(self) -> PushSender:
        """Made on first use, with the key that all processes on this database share."""
        if self._sender is None:
            key = await self._store.write(stored.settle_key, new_private_key())
            self._sender = self._sender or PushSender(key, self._also_trusted)
        return self._sender

    def on_commit(self, before: Game | None, after: Game) -> None:
        if before is None:
            if after.previous:
                self._start(self._carry_over(after))
        elif after.result:
            # Whoever withdraws an invitation needs no message about it.
            ended = before.status == "playing" or (
                before.status == "waiting" and after.result.reason == "admin"
            )
            for color in (WHITE, BLACK):
                if ended and after.seats[color] and not self._is_present(after, color):
                    self._start(self._notify(after, color))
        elif after.actor != before.actor:
            self._notify_actor(after)

    async def close(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_DRAIN_SECONDS)
        for task in self._tasks:
            task.cancel()
        if self._sender:
            await self._sender.close()

    def _notify_actor(self, game: Game) -> None:
        if game.actor is None:
            return
        # In a game of days the phone is notified even if a tab is open elsewhere.
        slow = game.clock and game.clock.control.days and game.computer_color is None
        if slow or not self._is_present(game, game.actor):
            self._start(self._notify(game, game.actor))

    def _is_present(self, game: Game, color: int) -> bool:
        """From memory, so that a live game costs no query."""
        return self._games.is_connected(game.id, color) or color == game.computer_color

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error:
            expected = isinstance(error, Unavailable | Conflict)
            logger.warning("A push message was not sent: %r", error, exc_info=None if expected else error)

    async def _carry_over(self, rematch: Game) -> None:
        store = self._store
        for color in (WHITE, BLACK):
            for earlier in await store.read(stored.subscriptions_of, rematch.previous, 1 - color):
                await store.write(stored.subscribe, earlier._replace(game_id=rematch.id, seat=color))
        self._notify_actor(rematch)

    async def _notify(self, game: Game, color: int) -> None:
        found = await self._store.read(stored.subscriptions_of, game.id, color)
        await asyncio.gather(*(self._deliver(game, subscription) for subscription in found))

    async def _deliver(self, game: Game, subscription: stored.Subscription) -> None:
        color = subscription.seat
        if game.color_of(subscription.token_hash) != color:
            await self.unsubscribe(game.id, color, subscription.endpoint)
            return
        message = self._compose(game, color, subscription.language)
        if not await (await self.sender()).send(subscription, message, topic=game.id):
            await self._store.write(stored.drop_endpoint, subscription.endpoint)
