"""Offers all that can be asked of a game. HTTP, the socket, the clock and the computer all come here."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import islice, starmap
from typing import TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection

from app import scheduler
from app.errors import Unavailable
from app.rules import commitment_of
from app.rules.model.material import COLOR_NAMES
from app.rules.records import Record
from app.scheduler import always
from app.store.db.writer import Conflict
from app.store.store import Store

from .history.records import record_of
from .live.broadcasts import Broadcast
from .live.catching_up import CatchUp
from .live.hub import ExtraWrite, Hub
from .live.presence import Presence
from .live.rooms import Viewer, encode_frame
from .live.timekeeper import Timekeeper
from .live.transaction import Transaction
from .model.change import Change, Request, Transition
from .model.events import Event
from .model.game import Credential, Game, Now, Seat
from .model.log import Entry
from .model.refusal import Refusal, id_reused, no_such_game, unavailable
from .storage import reading, seeds, socket_counts
from .storage.loading import decode_events, load_game, load_games
from .storage.socket_counts import Elsewhere
from .transitions import acting, chat, endings, fixtures, offers, seating
from .transitions.chance import Chance, from_seed, new_seed
from .views.view import events_for
from .views.wire import PresenceView, ServerTime, SnapshotFrame

RECENT_EVENTS = 200
_CHANGES_AT_ONCE = 5

T = TypeVar("T")


class Games:
    """Any method may raise Refusal or Unavailable. A method that returns an int returns the version."""

    def __init__(
        self, store: Store, timekeeper: Timekeeper | None = None, chance: Chance = from_seed
    ) -> None:
        self.process_id = process_id = secrets.token_hex(8)
        self.chance = chance
        self.timekeeper = timekeeper or Timekeeper(store)
        self._notifications = store.notifications(process_id)
        self._store = store
        self._hub = Hub(store, self.timekeeper, self._tell)
        self.hooks, self.outbox = self._hub.hooks, self._hub.outbox
        self.presence = Presence(store, self.timekeeper, self._hub, process_id, self._tell)
        self.catch_up = CatchUp(store, self._hub, self.presence)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Signs this process on among the others. At the end it signs off, and lets its jobs finish."""
        notifying = []
        if notifications := self._notifications:
            listen = partial(notifications.keep_listening, self.catch_up.hear, self.catch_up.note_missed)
            notifying = [always(notifications.keep_telling), always(listen)]
        await self.presence.check_processes()
        await self.outbox.open()
        async with scheduler.running(notifying):
            try:
                yield
            finally:
                with suppress(Unavailable, Conflict):
                    await self.presence.sign_off()
                    await self.outbox.close()

    def broadcast(self, event: Broadcast) -> None:
        """Tells the subscribers on every process. Call it after the commit that the event reports."""
        self._tell(event.encode())
        self.hooks.announce(event)

    async def drop_flags(self) -> None:
        """Ends the games whose time has run out."""

        async def drop(game_id: str) -> None:
            with suppress(Refusal, Unavailable):
                # Every change looks at the clock first.
                await self._hub.change(game_id, lambda _game, _now: None)

        now = await self.timekeeper.now()
        await asyncio.gather(*map(drop, await self._store.look_up(reading.flags_due, now.play_time)))

    def stop_clocks(self) -> None:
        """Stops all clocks, because the server is about to shut down."""
        self.timekeeper.stop()

    async def ping(self) -> None:
        await self._store.ping()

    def now(self) -> Now:
        return self.timekeeper.reading()

    def server_time(self) -> ServerTime:
        (time, play_time), hold = self.now(), self.timekeeper.hold_ms()
        told: ServerTime = {"time": time, "play_time": play_time}
        return {**told, "hold": hold} if hold else told

    @property
    def in_memory(self) -> Collection[str]:
        return self._hub.rooms.keys()

    async def get(self, game_id: str, *, even_damaged: bool = False) -> Game:
        return await self._store.look_up(load_game, game_id, even_damaged=even_damaged)

    async def get_many(self, ids: Collection[str]) -> list[Game]:
        """Returns the games that exist, with stand-ins for damaged ones."""
        return await (self._store.read if len(ids) > 1 else self._store.look_up)(load_games, ids)

    async def presence_of(self, game: Game) -> PresenceView:
        return self.presence.of(game, await self.presence.read_elsewhere(game.id))

    async def record(self, game: Game) -> Record:
        """Returns the game's record, which shows every card even while the game runs."""
        if found := await self._store.read(reading.actions_of, [game.id]):
            return record_of(game, found[game.id])
        raise no_such_game()

    async def log(self, game: Game) -> list[Entry]:
        log = await self._store.read(reading.log_of, game.id, game.seq)
        if not log:
            raise no_such_game()
        return log

    async def events(
        self, game: Game, seat: int | None, before: int | None, limit: int, kind: str | None = None
    ) -> list[Event]:
        before = min(before or game.event_count + 1, game.event_count + 1)
        events = decode_events(await self._store.read(reading.events_before, game.id, before, limit, kind))
        return events_for(game, [event for event in events if event["n"] < before][-limit:], seat)

    async def promise_seed(self) -> str:
        seed = new_seed()
        await self._store.write(seeds.keep_seed, commitment_of(seed), seed, self.timekeeper.reading().time)
        return commitment_of(seed)

    async def create(
        self, seat: Seat, terms: seating.Terms, extra: ExtraWrite | None = None, due_color: int | None = None
    ) -> Game:
        """Creates a game. The creator's token decides its id, so a repeated request finds the same game.

        If the terms leave the colour to chance, the creator gets `due_color`, or else a random one.
        """
        terms.check(seat)
        now = await self.timekeeper.now()
        color = due_color if terms.color is None else terms.color
        if color is None:
            color = secrets.randbelow(2)

        def write(connection: Connection, game: Game) -> None:
            if terms.commitment:
                seeds.use_up_seed(connection, commitment_of(game.seed))
            if extra:
                extra(connection, game)

        if seed := await self._seed_for(terms, now):
            with suppress(Conflict):
                change = seating.create(seat, color, terms, seed, now, self.chance)
                return await self._hub.create(change, now, write)
        # Nothing was saved: the request is a repeat, its commitment is bad, or its player is gone.
        if repeated := await self.made_before(seat, terms):
            return repeated
        if not await self._seed_for(terms, now):
            message = "commitment: unknown, expired or used; POST /api/seeds gives a new one"
            raise Refusal("invalid_request", message)
        # The player was merged or erased meanwhile, so the request must come again with its key.
        raise unavailable()

    async def made_before(self, seat: Seat, terms: seating.Terms) -> Game | None:
        """Returns the game that the seat's token has created, if any. Refuses a repeat with other terms."""
        try:
            game = await self.get(seating.derive_id(seat.token_hash))
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return None
        creator = game.seats[game.creator]
        assert creator
        if (creator.name, game.rated) != (seat.name, terms.rated):
            # The name and `rated` can have changed since the first request, and the log shows if they have.
            kinds = {entry.kind for entry in await self.log(game)}
            # A player who has a new name leaves the old one in most finished games.
            if kinds & {"rename", "admin_rename"} or (seat.player and game.status == "over"):
                seat = replace(seat, name=creator.name)
            if "admin_seat_link" in kinds:
                terms = terms._replace(rated=game.rated)
        if (creator.name, creator.entropy) != (seat.name, seat.entropy) or not terms.hold_in(game):
            raise id_reused("token")
        return game

    async def change(self, game_id: str, transition: Transition, extra: ExtraWrite | None = None) -> Game:
        """Applies the transition. `extra` is written only if the transition makes a change."""
        return (await self._hub.change(game_id, transition, extra=extra)).game

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Changes several games and other rows at once. All games wait meanwhile, so keep it short."""
        return await self._hub.transact(work)

    async def change_each(self, changes: Iterable[tuple[str, Transition, ExtraWrite | None]]) -> None:
        """Changes a few games per commit, so that actions get in between. Skips deleted and damaged games."""

        async def change(game_id: str, transition: Transition, extra: ExtraWrite | None) -> None:
            try:
                await self.change(game_id, transition, extra)
            except Refusal as refusal:
                if refusal.code not in ("not_found", "damaged"):
                    raise

        waiting = iter(changes)
        while batch := list(islice(waiting, _CHANGES_AT_ONCE)):
            await asyncio.gather(*starmap(change, batch))

    async def delete(self, game_id: str, extra: ExtraWrite) -> None:
        game = await self.get(game_id, even_damaged=True)
        if game.previous:
            # The earlier game may have been deleted too.
            with suppress(Refusal):
                await self.change(game.previous, partial(offers.forget_rematch, rematch_id=game_id))
        await self._hub.transact(lambda within: extra(within.connection, within.delete(game_id)))

    async def join(self, game_id: str, seat: Seat, *, is_named: bool = True) -> Game:
        """Takes a seat. A reserved seat keeps its player's name unless the request `is_named`."""

        def transition(game: Game, now: Now) -> Change | None:
            if not game.fixture:
                return seating.join(game, now, seat, self.chance)
            return fixtures.take_seat(game, now, seat if is_named else replace(seat, name=""), self.chance)

        return await self.change(game_id, transition)

    async def decline(self, game_id: str, player: str) -> int:
        return (await self.change(game_id, partial(seating.decline, player=player))).version

    async def act(
        self,
        game_id: str,
        credential: Credential | None,
        request_id: str,
        version: int,
        actions: Sequence[str],
        think_ms: int | None = None,
    ) -> int:
        def transition(game: Game, now: Now, color: int) -> Change:
            return acting.act_in_order(game, now, color, version, actions, think_ms, self.chance)

        request = Request(credential, request_id, f"{version} {' '.join(actions)}")
        return await self._as_player(game_id, credential, transition, request)

    async def undo(
        self, game_id: str, credential: Credential | None, request_id: str, version: int, count: int = 1
    ) -> int:
        transition = partial(acting.undo_several, version=version, count=count)
        request = Request(credential, request_id, "undo " * count + str(version))
        return await self._as_player(game_id, credential, transition, request)

    async def say(self, game_id: str, credential: Credential | None, request_id: str, text: str) -> int:
        # Only a hash is kept beside the event, so that removing a message leaves nothing of it.
        request = Request(credential, request_id, f"chat {hashlib.sha256(text.encode()).hexdigest()[:32]}")
        return await self._as_player(game_id, credential, partial(chat.say, text=text), request)

    async def resign(self, game_id: str, credential: Credential | None) -> int:
        return await self._as_player(game_id, credential, endings.resign)

    async def abort(self, game_id: str, credential: Credential | None, *, only_waiting: bool = False) -> int:
        return await self._as_player(game_id, credential, partial(endings.abort, only_waiting=only_waiting))

    async def claim(self, game_id: str, credential: Credential | None) -> int:
        # A caller without a seat is refused before anything else is read.
        (await self.get(game_id)).player_color(credential)
        elsewhere = await self.presence.read_elsewhere(game_id)

        def transition(game: Game, now: Now, color: int) -> Change | None:
            opponent = self.presence.of(game, elsewhere)[COLOR_NAMES[1 - color]]
            absent_since = None if opponent["online"] else opponent.get("away_since", 0)
            return endings.claim(game, now, color, absent_since)

        return await self._as_player(game_id, credential, transition)

    async def answer_draw(self, game_id: str, credential: Credential | None, answer: offers.Answer) -> int:
        return await self._as_player(game_id, credential, partial(offers.answer_draw, answer=answer))

    async def answer_rematch(
        self,
        game_id: str,
        credential: Credential | None,
        answer: offers.Answer,
        entropy: str = "",
        *,
        by_link: bool = False,
    ) -> int:
        transition = partial(
            offers.answer_rematch, answer=answer, entropy=entropy, chance=self.chance, by_link=by_link
        )
        return await self._as_player(game_id, credential, transition)

    @contextmanager
    def connected(self, game_id: str, viewer: Viewer) -> Iterator[None]:
        """Keeps the game's room while a socket is open. The viewer is sent nothing before `watch`."""
        with self._hub.using(game_id) as room:
            try:
                yield
            finally:
                self.presence.note_departure(game_id, room.release(viewer))

    async def watch(self, game_id: str, viewer: Viewer) -> None:
        """Sends a connected viewer a snapshot, and from then on every diff. Players never wait for it."""
        room = self._hub.rooms[game_id]
        # The viewer may be watching already, under another credential.
        self.presence.note_departure(game_id, room.release(viewer))
        known = await self._hub.refresh(room)
        # A bad token is refused before the log is read.
        known.viewer_color(viewer.credential)

        # The game can move on during the reading, so the room collects the events that are newer.
        with room.collecting() as newer:
            stored, room.elsewhere = await self._store.look_up(self._read_for_snapshot, known)
        if (game := room.game) is None:
            raise no_such_game()

        # Nothing is awaited from here on, so no diff can come between the view and the snapshot.
        seat = game.viewer_color(viewer.credential)
        view = room.admit(game, viewer, seat)
        snapshot: SnapshotFrame = {
            **self.server_time(),
            "type": "snapshot",
            "view": view,
            "events": events_for(game, [*decode_events(stored), *newer][-RECENT_EVENTS:], seat),
            "presence": self.presence.note_arrival(room, game),
        }
        viewer.send(encode_frame(snapshot))

    def _read_for_snapshot(self, connection: Connection, game: Game) -> tuple[list[str], Elsewhere]:
        events = reading.events_before(connection, game.id, game.event_count + 1, RECENT_EVENTS)
        return events, socket_counts.elsewhere(connection, self.process_id, [game.id])[game.id]

    async def _seed_for(self, terms: seating.Terms, now: Now) -> str | None:
        """Returns a new seed, or the promised one. Returns None if the terms' commitment is not valid."""
        if not terms.commitment:
            return new_seed()
        return await self._store.look_up(seeds.find_seed, terms.commitment, now.time)

    async def _as_player(
        self,
        game_id: str,
        credential: Credential | None,
        transition: Callable[[Game, Now, int], Change | None],
        request: Request | None = None,
    ) -> int:
        """Runs the transition with the colour of the credential's seat, and returns the version to answer."""

        def for_seat(game: Game, now: Now) -> Change | None:
            return transition(game, now, game.player_color(credential))

        return (await self._hub.change(game_id, for_seat, request)).version

    def _tell(self, item: str) -> None:
        if self._notifications:
            self._notifications.tell(item)
