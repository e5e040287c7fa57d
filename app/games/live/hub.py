"""The one way by which a game changes: decide, commit, then announce."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import TypeVar

from sqlalchemy import Connection

from app.errors import Unavailable
from app.games.model.change import Change, Request, Transition
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal, id_reused, no_such_game, unavailable
from app.games.storage import reading
from app.games.storage.commits import write_commits
from app.games.storage.loading import GAME_ID, decode_events, decode_snapshot, load_game
from app.games.storage.saving import prepare_commit
from app.games.transitions.endings import flag_fall
from app.store.db.writer import Conflict, Write
from app.store.outbox import Job
from app.store.store import Store

from .outbox import Outbox, Step
from .rooms import Room
from .timekeeper import Timekeeper
from .transaction import Transaction

logger = logging.getLogger(__name__)

# Called with the game before (None if it is new) and after each commit, in the committing process only.
# A crash loses the call; work that must happen goes through the outbox.
Listener = Callable[[Game | None, Game], None]
# Runs in the transaction of a change, and is given the game. It may raise Conflict or Refusal.
ExtraWrite = Callable[[Connection, Game], object]

T = TypeVar("T")
# Sees each change of `change` and `create`, with the game before it.
# What it returns runs in the transaction, and may raise Refusal.
Guard = Callable[[Game | None, Change], Write | None]

_MAX_ATTEMPTS = 100
_MAX_TRANSACTIONS = 10


class Hub:
    """The database orders changes; a room is only this process's latest knowledge of a game."""

    def __init__(self, store: Store, timekeeper: Timekeeper, tell_others: Callable[[str, int], None]) -> None:
        self.rooms: dict[str, Room] = {}
        self.listeners: list[Listener] = []
        self.guards: list[Guard] = []
        # Games that may have changed without their room knowing.
        self.possibly_stale: set[str] = set()
        self.outbox = Outbox(store, timekeeper)
        self._store = store
        self._timekeeper = timekeeper
        self._tell_others = tell_others

    def using(self, game_id: str) -> Room:
        """For a `with`, which keeps the game's room in memory meanwhile."""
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
    ) -> tuple[Game, int]:
        """Returns the game afterwards, and the version to answer. A repeated request gets its old one."""
        with self.using(game_id) as room:
            for _ in range(_MAX_ATTEMPTS):
                game = room.game or await self.refresh(room)
                now = await self._timekeeper.now()
                refusal, is_decided = None, False
                try:
                    change = flag_fall(game, now) or transition(game, now)
                    if change is None:
                        is_decided = True
                    elif change.kind == "timeout":
                        # The request came too late. The next attempt refuses it.
                        await self._save_and_announce(room, game, change, now)
                    elif after := await self._save_and_announce(room, game, change, now, request, extra):
                        return after, after.version
                except Refusal as error:
                    refusal, is_decided = error, True

                # Nothing was saved for this request. The room may be out of date, or the request a repeat.
                stored = await self.refresh(room)
                if request and (version := await self._first_answer(stored, request)) is not None:
                    return stored, version
                if is_decided and stored.seq == game.seq:
                    if refusal:
                        raise refusal
                    return game, game.version
        raise unavailable()

    async def create(self, change: Change, now: Now, extra: ExtraWrite | None = None) -> Game | None:
        """None if the id is taken."""
        return await self._save_and_announce(Room(change.game.id), None, change, now, extra=extra)

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Runs `work` in the writer's thread, again if it loses a race, and announces what it changed."""

        def attempt(connection: Connection, now: Now) -> tuple[T, list[Step], list[Job]]:
            transaction = Transaction(connection, now)
            result = work(transaction)
            if jobs := self.outbox.jobs_for(transaction.steps):
                self.outbox.writing(jobs)(connection)
            return result, transaction.steps, jobs

        for _ in range(_MAX_TRANSACTIONS):
            try:
                result, steps, jobs = await self._store.write(attempt, await self._timekeeper.now())
            except Conflict:
                continue
            self._follow_up(steps, jobs)
            await self.catch_up({before.id for before, _ in steps if before})
            return result
        raise unavailable()

    async def refresh(self, room: Room) -> Game:
        """The stored game, with the room and its viewers brought up to it."""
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
        """Brings those of the games that have a room up to what is stored."""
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

    async def _first_answer(self, game: Game, request: Request) -> int | None:
        seat = game.player_color(request.credential)
        accepted = await self._store.look_up(reading.accepted_request, game.id, seat, request.id)
        if accepted and accepted.request != request.content:
            raise id_reused()
        return accepted.version if accepted else None

    async def _save_and_announce(
        self,
        room: Room,
        before: Game | None,
        change: Change,
        now: Now,
        request: Request | None = None,
        extra: ExtraWrite | None = None,
    ) -> Game | None:
        """None if another change, or another request with this id, came first."""
        game, commit = prepare_commit(before, change, now, request)
        changed = [(before, game)]
        writes = [check for guard in self.guards if (check := guard(before, change))]
        if extra:
            writes.append(lambda connection: extra(connection, game))
        if change.spawn:
            spawned, creation = prepare_commit(None, change.spawn, now)
            changed.append((None, spawned))
            writes.append(lambda connection: write_commits(connection, [creation]))
        if jobs := self.outbox.jobs_for(changed):
            writes.append(self.outbox.writing(jobs))
        if writes:
            commit = commit._replace(extra_writes=writes)
        # Keeps two changes to one game out of one shared transaction, which would have to be split.
        async with room.lock:
            if room.game is not before:
                return None
            try:
                await self._store.commit(commit)
            except Conflict:
                return None
            except (Unavailable, asyncio.CancelledError) as error:
                self.possibly_stale.add(game.id)
                if isinstance(error, Unavailable):
                    self._timekeeper.note_failure()
                raise
            room.advance(game, change.all_events)
        self._follow_up(changed, jobs)
        return game

    def _follow_up(self, steps: Sequence[Step], jobs: list[Job]) -> None:
        """Tells other processes, the outbox's consumers and the listeners."""
        if jobs:
            self.outbox.start(jobs)
        for before, after in steps:
            if after is not None:
                self._tell_others(after.id, after.seq)
                self._call_listeners(before, after)
            elif before is not None:
                self._tell_others(before.id, before.seq + 1)

    def _call_listeners(self, before: Game | None, after: Game) -> None:
        for listener in self.listeners:
            try:
                listener(before, after)
            except Exception:
                # The change is saved, so the request must still succeed.
                logger.exception("A listener failed on game %s", after.id)


def _apply(room: Room, changes: reading.Changes) -> None:
    snapshot, events = changes
    if snapshot is None:
        raise no_such_game()
    room.advance(decode_snapshot(room.id, snapshot), sorted(decode_events(events), key=itemgetter("n")))
