"""Everything that can be asked of a game. HTTP, the socket, the clock and the computer all come here."""

import hashlib
import secrets
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from app.games.model.events import Event
from app.rules import commitment_of
from app.rules.records import Record
from app.store.cluster.notifications import News
from app.store.queries import reading, seeds
from app.store.queries.commits import Conflict
from app.store.store import Store

from .history.records import record_of
from .live.hub import GAME_ID, Hub, decode_events
from .live.presence import Presence, presence_json
from .live.rooms import Room, Viewer, encode_frame
from .live.timekeeper import Timekeeper, system_time
from .model.change import Change, Request, Transition
from .model.game import Game, Moment, Seat, decode_game
from .model.refusal import Refusal, no_such_game
from .transitions import acting, chat, endings, offers, seating
from .transitions.chance import Chance, from_seed, new_seed
from .views.view import events_for

RECENT_EVENTS = 200


class Games:
    """A seat is proven by the hash of its token. Methods raise Refusal or the store's Unavailable."""

    def __init__(
        self, store: Store, time_source: Callable[[], int] = system_time, chance: Chance = from_seed
    ) -> None:
        process_id = secrets.token_hex(8)
        self.store = store
        self.chance = chance
        self.news = News(store.engine, process_id) if store.shared else None
        self.timekeeper = Timekeeper(store, time_source)
        self.hub = Hub(store, self.timekeeper, lambda game_id, seq: self._tell(f"{game_id}:{seq}"))
        self.presence = Presence(store, self.timekeeper, self.hub.rooms, process_id, self._tell)
        self.listeners = self.hub.listeners

    async def get(self, game_id: str) -> Game:
        snapshot = await self.store.read(reading.snapshot_of, game_id) if GAME_ID.fullmatch(game_id) else None
        if snapshot is None:
            raise no_such_game()
        return decode_game(snapshot)

    async def get_many(self, ids: Collection[str]) -> list[Game]:
        snapshots = await self.store.read(
            reading.snapshots_of, [each for each in ids if GAME_ID.fullmatch(each)]
        )
        return [decode_game(snapshot) for snapshot in snapshots]

    async def record(self, game: Game) -> Record:
        """With every card, even while the game runs."""
        log = await self.store.read(reading.log_of, game.id, game.seq)
        if not log:
            raise no_such_game()
        return record_of(game, log)

    async def events(self, game: Game, seat: int | None, before: int | None, limit: int) -> list[Event]:
        before = min(before or game.event_count + 1, game.event_count + 1)
        events = decode_events(await self.store.read(reading.events_before, game.id, before, limit))
        return events_for(game, [event for event in events if event["n"] < before][-limit:], seat)

    async def promise_seed(self) -> str:
        seed = new_seed()
        await self.store.write(seeds.keep_seed, commitment_of(seed), seed, self.timekeeper.reading().time)
        return commitment_of(seed)

    async def create(self, seat: Seat, terms: seating.Terms) -> Game:
        """The creator's token decides the id, so a repeated request finds the game that it made."""
        color, options, control, computer, commitment = terms
        game_id = seating.derive_id(seat.token_hash)
        now = await self.timekeeper.now()
        seed = await self.store.read(seeds.find_seed, commitment, now.time) if commitment else new_seed()
        if seed is not None:
            color = secrets.randbelow(2) if color is None else color
            waiting = seating.invitation(game_id, color, seat, options, control, seed, now)
            change = Change(waiting, "create", color)
            if computer:
                change = seating.start(waiting, now, seating.computer_seat(computer), self.chance)
            if commitment:
                change = change._replace(also=[partial(seeds.use_up_seed, commitment=commitment)])
            try:
                return await self.hub.create(change, now)
            except Conflict:
                pass
        for made_before in await self.get_many([game_id]):
            return made_before
        raise Refusal(
            "invalid_request", "commitment: unknown, expired or used; POST /api/seeds gives a new one"
        )

    async def change(self, game_id: str, transition: Transition) -> Game:
        return (await self.hub.change(game_id, transition))[0]

    async def join(self, game_id: str, seat: Seat) -> Game:
        return await self.change(game_id, lambda game, now: seating.join(game, now, seat, self.chance))

    async def act(
        self,
        game_id: str,
        token_hash: str | None,
        request_id: str,
        version: int,
        action: str,
        think_ms: int | None = None,
    ) -> int:
        def transition(game: Game, now: Moment) -> Change:
            return acting.act(game, now, game.player(token_hash), version, action, think_ms, self.chance)

        return (
            await self.hub.change(game_id, transition, Request(token_hash, request_id, f"{version} {action}"))
        )[1]

    async def undo(self, game_id: str, token_hash: str | None, request_id: str, version: int) -> int:
        request = Request(token_hash, request_id, f"undo {version}")
        return await self._as_player(
            game_id, token_hash, lambda game, _, color: acting.undo(game, color, version), request
        )

    async def say(self, game_id: str, token_hash: str | None, request_id: str, text: str) -> int:
        # Only a hash is kept beside the event, so that removing a message leaves nothing of it.
        request = Request(token_hash, request_id, f"chat {hashlib.sha256(text.encode()).hexdigest()[:32]}")
        return await self._as_player(game_id, token_hash, partial(chat.say, text=text), request)

    async def resign(self, game_id: str, token_hash: str | None) -> int:
        return await self._as_player(game_id, token_hash, endings.resign)

    async def abort(self, game_id: str, token_hash: str | None, *, only_waiting: bool = False) -> int:
        return await self._as_player(game_id, token_hash, partial(endings.abort, only_waiting=only_waiting))

    async def claim(self, game_id: str, token_hash: str | None) -> int:
        presence = await self.presence.of(await self.get(game_id))
        return await self._as_player(game_id, token_hash, partial(endings.claim, presence=presence))

    async def answer_draw(self, game_id: str, token_hash: str | None, answer: offers.Answer) -> int:
        return await self._as_player(game_id, token_hash, partial(offers.answer_draw, answer=answer))

    async def answer_rematch(
        self, game_id: str, token_hash: str | None, answer: offers.Answer, entropy: str = ""
    ) -> int:
        transition = partial(offers.answer_rematch, answer=answer, entropy=entropy, chance=self.chance)
        return await self._as_player(game_id, token_hash, transition)

    async def watch(self, room: Room, viewer: Viewer) -> None:
        """Sends the viewer a snapshot, and from then on every diff."""
        self.unwatch(room, viewer)
        # Most is read before the lock is taken, so that arrivals do not hold up the players.
        known = await self.get(room.id)
        seat = known.viewer(viewer.token_hash)
        stored = await self.store.read(reading.events_before, room.id, known.event_count + 1, RECENT_EVENTS)
        room.elsewhere = await self.presence.read_elsewhere(room.id)
        async with room.lock:
            game = room.game if room.game and room.game.seq >= known.seq else await self.hub.refresh(room)
            if game.seq != known.seq:
                seat = game.viewer(viewer.token_hash)
                stored = await self.store.read(
                    reading.events_before, room.id, game.event_count + 1, RECENT_EVENTS
                )
            snapshot: dict[str, Any] = {
                "type": "snapshot",
                "view": room.admit(game, viewer, seat),
                "events": events_for(game, decode_events(stored)[-RECENT_EVENTS:], seat),
                "presence": presence_json(game, room.headcount, room.elsewhere),
            }
            if snapshot["presence"] != room.told_presence:
                room.told_presence = snapshot["presence"] if sum(room.headcount) == 1 else None
            viewer.send(encode_frame(snapshot | self.timekeeper.reading()._asdict()))
        self.presence.changed_here.add(room.id)

    def unwatch(self, room: Room, viewer: Viewer) -> None:
        room.release(viewer)
        self.presence.changed_here.add(room.id)

    async def _as_player(
        self,
        game_id: str,
        token_hash: str | None,
        transition: Callable[[Game, Moment, int], Change | None],
        request: Request | None = None,
    ) -> int:
        return (
            await self.hub.change(
                game_id, lambda game, now: transition(game, now, game.player(token_hash)), request
            )
        )[1]

    def _tell(self, item: str) -> None:
        if self.news:
            self.news.tell(item)
