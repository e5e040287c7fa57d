"""Tells a player who is away that a game, a challenge or an offer waits, or that a game is over."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from app.games.model.game import Game
from app.games.model.lifecycle import GameCreated, GameEnded, PlayerAwaited
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.players.identity.model import Device
from app.rules import BLACK, WHITE
from app.store.outbox import Job
from app.store.store import Store

from . import queries as stored
from .endpoints import service_of
from .queries import AnySubscription
from .wording import compose_message, message_of

if TYPE_CHECKING:
    from .sender import PushSender

# This prefix marks the job of a rematch offer, which only a player's own devices hear of.
_OFFER = "offer "


class Notifier:
    def __init__(self, store: Store, games: Games, also_trusted: Collection[str]) -> None:
        self._store, self._games = store, games
        self._also_trusted = also_trusted
        self._sender: PushSender | None = None

    async def subscribe(self, subscription: stored.Subscription) -> None:
        self._require_known_service(subscription.endpoint)
        await self._store.write(stored.subscribe, subscription)

    async def subscribe_device(self, subscription: stored.DeviceSubscription) -> None:
        self._require_known_service(subscription.endpoint)
        await self._store.write(stored.subscribe_device, subscription)

    async def unsubscribe_device(self, device: Device) -> None:
        await self._store.write(stored.unsubscribe_device, device.id)

    async def is_device_subscribed(self, device: Device, endpoint: str) -> bool:
        found = await self._store.look_up(stored.subscriptions_of_player, device.player.id)
        return any((each.device_id, each.endpoint) == (device.id, endpoint) for each in found)

    async def is_subscribed(self, game: Game, color: int, endpoint: str) -> bool:
        found = await self._store.look_up(stored.subscriptions_of, game.id, color)
        return any(each.endpoint == endpoint and game.color_of(each.token_hash) == color for each in found)

    async def unsubscribe(self, game_id: str, color: int, endpoint: str) -> None:
        await self._store.write(stored.unsubscribe, game_id, color, endpoint)

    async def sender(self) -> "PushSender":
        """Returns the sender, which is made on first use with the key that all processes share."""
        if self._sender is None:
            # Its libraries are slow to load, so that happens in a thread, and not at the server's start.
            await asyncio.to_thread(import_module, f"{__package__}.sender")
            from .sender import PushSender, new_private_key

            key = await self._store.write(stored.settle_key, new_private_key())
            self._sender = self._sender or PushSender(key, self._also_trusted)
        return self._sender

    async def close(self) -> None:
        if self._sender:
            await self._sender.close()

    def _require_known_service(self, endpoint: str) -> None:
        if service_of(endpoint, self._also_trusted) is None:
            raise Refusal("invalid_request", "endpoint: not the address of a known push service")

    def whom_to_tell(self, event: GameCreated | PlayerAwaited | GameEnded) -> str | None:
        """Returns the colours to notify, as digits. It decides from memory, so a live game costs no row."""
        game = event.game
        match event:
            case GameCreated():
                # A rematch inherits the subscriptions, so it needs its job even if nobody is notified.
                return self._actor_to_notify(game) if game.previous else None
            case PlayerAwaited(reason="decision"):
                # Whoever has just created the game is on their way to it.
                return (self._actor_to_notify(game) or None) if game.seq else None
            case PlayerAwaited(reason="rematch", colors=(asked,)):
                return f"{_OFFER}{asked}" if game.player_ids[asked] and self._is_away(game, asked) else None
            case PlayerAwaited(colors=colors):
                return "".join(map(str, colors))
        # Whoever withdraws an invitation needs no message about it.
        if game.started_at is None and game.result and game.result.reason not in ("admin", "forfeit"):
            return None
        return "".join(str(color) for color in (WHITE, BLACK) if self._is_away(game, color)) or None

    def _actor_to_notify(self, game: Game) -> str:
        # In a game of days the phone is notified even if a tab is open elsewhere.
        slow = game.clock and game.clock.control.days and game.computer_color is None
        return str(game.actor) if game.actor is not None and (slow or self._is_away(game, game.actor)) else ""

    def _is_away(self, game: Game, color: int) -> bool:
        seat = game.seats[color]
        return bool(seat and not seat.computer) and not self._games.presence.is_seated(game.id, color)

    async def tell(self, job: Job) -> None:
        """Sends the messages that `whom_to_tell` asked for, unless their matter has been settled since."""
        is_offer, colors = job.payload.startswith(_OFFER), job.payload.removeprefix(_OFFER)
        for game in await self._games.get_many([job.game_id]):
            if job.seq == 0 and game.previous:
                await self._inherit_subscriptions(game)
            for color in map(int, colors):
                is_invited = color in game.kept_seats
                if is_offer:
                    is_due = game.rematch is not None and game.rematch.offered_by == 1 - color
                else:
                    is_due = game.result is not None or game.actor == color or is_invited
                if is_due and not game.damaged:
                    found = await self._subscriptions(game, color, of_seat=not (is_offer or is_invited))
                    await asyncio.gather(*(self._deliver(game, color, each) for each in found))

    async def tell_player(
        self, player_id: str, folder: str, subject: str, body: Callable[[str], str]
    ) -> None:
        """Sends the player a message that opens the page `folder + subject`. `body` gets a language."""
        for each in await self._store.read(stored.subscriptions_of_player, player_id):
            message = {"page": folder + subject, **message_of(body(each.language), each.language)}
            await self._send(each, message, subject)

    async def _subscriptions(self, game: Game, color: int, *, of_seat: bool) -> Iterable[AnySubscription]:
        """Returns one subscription for each browser: the player's own, and with `of_seat` the seat's too."""
        found: dict[str, AnySubscription] = {}
        for each in await self._store.look_up(stored.subscriptions_of, game.id, color) if of_seat else ():
            if game.color_of(each.token_hash) == color:
                found[each.endpoint] = each
            else:
                await self.unsubscribe(game.id, color, each.endpoint)
        if player_id := game.player_ids[color]:
            own = await self._store.look_up(stored.subscriptions_of_player, player_id)
            found |= {each.endpoint: each for each in own}
        return found.values()

    async def _inherit_subscriptions(self, rematch: Game) -> None:
        for color in (WHITE, BLACK):
            for earlier in await self._store.look_up(stored.subscriptions_of, rematch.previous, 1 - color):
                if not earlier.by_link:
                    inherited = earlier._replace(game_id=rematch.id, seat=color)
                    await self._store.write(stored.subscribe, inherited)

    async def _deliver(self, game: Game, color: int, subscription: AnySubscription) -> None:
        await self._send(subscription, compose_message(game, color, subscription.language), game.id)

    async def _send(self, subscription: AnySubscription, message: dict[str, str], topic: str) -> None:
        if not await (await self.sender()).send(subscription, message, topic):
            await self._store.write(stored.drop_endpoint, subscription.endpoint)
