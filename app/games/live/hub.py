"""Holds the one way by which a server changes a game: decide, commit, then announce."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from app.errors import Unavailable
from app.games.model.change import Change, Request, Transition
from app.games.model.game import Game, Now
from app.games.model.lifecycle import Committed, GameChanged, GameDeleted
from app.games.model.refusal import Refusal, id_reused, no_such_game, unavailable
from app.games.storage import reading
from app.games.storage.loading import GAME_ID, decode_events, decode_snapshot, load_game
from app.games.transitions.endings import flag_fall
from app.store.db.writer import Conflict, SharedWrite
from app.store.outbox import Job
from app.store.store import Store

from .hooks import Hooks
from .outbox import Outbox
from .rooms import Room
from .timekeeper import Timekeeper
from .transaction import Pending, Transaction, prepare, write

logger = logging.getLogger(__name__)

T = TypeVar("T")
# A caller may add a write, such as an audit entry, to its change's transaction. It may raise Refusal.
ExtraWrite = Callable[[Connection, Game], object]

_MAX_ATTEMPTS = 100
_MAX_TRANSACTIONS = 10


class Outcome(NamedTuple):
    game: Game
    # A repeated request is answered with the same version as the first time.
    version: int


class _Saving(NamedTuple):
    """Carries one change to the writer's thread."""

    pending: Pending
    jobs: list[Job]
    extra: ExtraWrite | None

    def write_extra(self, connection: Connection) -> None:
        if self.extra:
            self.extra(connection, self.pending.game)


class Hub:
    """Saves and announces changes. The database orders them; a room only holds what this process last saw."""

    def __init__(self, store: Store, timekeeper: Timekeeper, tell_others: Callable[[str], None]) -> None:
        self.rooms: dict[str, Room] = {}
        # These games may have changed without their room knowing.
        self.possibly_stale: set[str] = set()
        self.hooks = Hooks()
        self.outbox = Outbox(store, timekeeper, self.hooks.job_handlers)
        self._store = store
        self._timekeeper = timekeeper
        self._tell_others = tell_others

    def using(self, game_id: str) -> Room:
        """Returns the game's room, which stays in memory for as long as a `with` block holds it."""
        room = self.rooms.get(game_id)
        if room is None:
            if not GAME_ID.fullmatch(game_id):
                raise no_such_game()
            room = self.rooms[game_id] = Room(game_id, self.rooms.pop)
        return room

    async def change(
        self,
        game_id: str,
        transition: Transition,
        request: Request | None = None,
        extra: ExtraWrite | None = None,
    ) -> Outcome:
        """Runs the transition on the game and saves its change. After a lost race it decides anew."""
        with self.using(game_id) as room:
            for _ in range(_MAX_ATTEMPTS):
                game = room.game or await self.refresh(room)
                now = await self._timekeeper.now()
                try:
                    change = flag_fall(game, now) or transition(game, now)
                    if change is None:
                        # There is nothing to do, provided that the room was up to date.
                        if (await self.refresh(room)).seq == game.seq:
                            return Outcome(game, game.version)
                    elif change.kind == "timeout":
                        # The request came too late. The next attempt finds the game over, and refuses it.
                        await self._save_and_announce(room, game, change, now)
                    else:
                        saved = await self._save_and_announce(room, game, change, now, request, extra)
                        return Outcome(saved, saved.version)
                except (Conflict, Refusal) as failure:
                    stored = await self.refresh(room)
                    if request and (repeat := await self._outcome_if_repeated(stored, request)):
                        return repeat
                    # A refusal counts only if it was made from the stored game.
                    if isinstance(failure, Refusal) and stored.seq == game.seq:
                        raise
        raise unavailable()

    async def create(self, change: Change, now: Now, extra: ExtraWrite | None = None) -> Game:
        """Saves a new game. Raises Conflict if its id is taken."""
        return await self._save_and_announce(Room(change.game.id), None, change, now, extra=extra)

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Runs `work` in the writer's thread, again if it loses a race, and announces what it changed."""

        def attempt(connection: Connection, now: Now) -> tuple[T, list[Committed], list[Job]]:
            transaction = Transaction(connection, now, self.hooks)
            result = work(transaction)
            jobs = self.hooks.jobs_for(transaction.events)
            self.outbox.add(connection, jobs)
            return result, transaction.events, jobs

        for _ in range(_MAX_TRANSACTIONS):
            try:
                result, events, jobs = await self._store.write(attempt, await self._timekeeper.now())
            except Conflict:
                continue
            self._announce(events, jobs)
            await self.catch_up({event.subject for event in events})
            return result
        raise unavailable()

    async def refresh(self, room: Room) -> Game:
        """Returns the stored game, after bringing the room and its viewers up to date."""
        try:
            if room.game is None:
                first = await self._store.look_up(load_game, room.id)
                if room.game is None:
                    room.game = first
                    return first
            if found := await self._store.look_up(reading.changes_since, {room.id: room.game.seq}):
                _apply(room, found[room.id])
        except Refusal as refusal:
            room.vacate(refusal)
            raise
        return room.game or await self.refresh(room)

    async def catch_up(self, ids: Iterable[str]) -> None:
        """Brings the rooms of these games up to date. A game without a room is skipped."""
        rooms = [room for game_id in ids if (room := self.rooms.get(game_id))]
        # A first reading that is under way may have missed the change.
        self.possibly_stale.update(room.id for room in rooms if room.game is None)
        seqs = {room.id: room.game.seq for room in rooms if room.game}
        try:
            found = await self._store.read(reading.changes_since, seqs) if seqs else {}
        except Unavailable:
            self.possibly_stale.update(seqs)
            return
        for room in rooms:
            try:
                if room.id in found:
                    _apply(room, found[room.id])
            except Refusal as refusal:
                room.vacate(refusal)
                logger.info("Game %s is closed: %s", room.id, refusal.code)

    async def _outcome_if_repeated(self, game: Game, request: Request) -> Outcome | None:
        """Looks for the request in the log. Refuses a request that only reuses an id."""
        seat = game.player_color(request.credential)
        accepted = await self._store.look_up(reading.accepted_request, game.id, seat, request.id)
        if accepted is None:
            return None
        content, version = accepted
        if content != request.content:
            raise id_reused()
        return Outcome(game, version)

    async def _save_and_announce(
        self,
        room: Room,
        before: Game | None,
        change: Change,
        now: Now,
        request: Request | None = None,
        extra: ExtraWrite | None = None,
    ) -> Game:
        """Raises Conflict if another change, or another request with this id, was saved first."""
        pending = prepare(before, change, now, request)
        saving = _Saving(pending, self.hooks.jobs_for(pending.events), extra)
        # The lock keeps two changes to one game out of one shared transaction, which would have to be split.
        async with room.lock:
            if room.game is not before:
                raise Conflict
            try:
                await self._store.commit(SharedWrite(room.id, saving, self._write))
            except (Unavailable, asyncio.CancelledError) as error:
                # The commit may have happened all the same.
                self.possibly_stale.add(room.id)
                if isinstance(error, Unavailable):
                    self._timekeeper.note_failure()
                raise
            room.advance(pending.game, change.all_events)
        self._announce(pending.events, saving.jobs)
        return pending.game

    def _write(self, connection: Connection, savings: list[_Saving]) -> None:
        """Writes all changes that share a transaction. It runs in the writer's thread."""
        extras = [each.write_extra for each in savings]
        write(connection, self.hooks, [each.pending for each in savings], extras)
        self.outbox.add(connection, [job for each in savings for job in each.jobs])

    def _announce(self, events: Sequence[Committed], jobs: list[Job]) -> None:
        """Starts the jobs of a commit, and tells the subscribers and the other processes."""
        self.outbox.start(jobs)
        for event in events:
            if isinstance(event, GameChanged | GameDeleted):
                self._tell_others(f"{event.game.id}:{event.seq}")
            self.hooks.announce(event)


def _apply(room: Room, changes: reading.Changes) -> None:
    snapshot, events = changes
    if snapshot is None:
        raise no_such_game()
    room.advance(decode_snapshot(room.id, snapshot), sorted(decode_events(events), key=itemgetter("n")))
