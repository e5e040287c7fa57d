"""The one way by which a game changes: decide, commit, then announce."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from app.errors import Unavailable
from app.games.model.change import Change, Request, Transition
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal, no_such_game, unavailable
from app.games.storage.loading import GAME_ID, decode_events, decode_snapshot, load_game
from app.games.storage.saving import prepare_commit, tallies_of
from app.games.transitions.endings import flag_fall
from app.store.queries import reading
from app.store.queries.commits import Conflict, Write, delete_game, write_commits
from app.store.queries.outbox import Job
from app.store.store import Store

from .outbox import Outbox
from .rooms import Room
from .timekeeper import Timekeeper

logger = logging.getLogger(__name__)

# Called with the game before (None if it is new) and after each commit, in the committing process only.
# A crash loses the call; work that must happen goes through the outbox.
Listener = Callable[[Game | None, Game], None]
# Runs in the transaction of a change, and is given the game. It may raise Conflict or Refusal.
ExtraWrite = Callable[[Connection, Game], object]
# Changes one game, by its id, inside the transaction of `change_together`. Returns it as it is afterwards.
Apply = Callable[[str, Transition], Game]

T = TypeVar("T")
# Sees every change, with the game before it. What it returns runs in the transaction, and may raise Refusal.
Guard = Callable[[Game | None, Change], Write | None]

_MAX_ATTEMPTS = 100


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

    @contextmanager
    def using(self, game_id: str) -> Iterator[Room]:
        """Keeps the game's room in memory meanwhile."""
        room = self.rooms.get(game_id)
        if room is None:
            if not GAME_ID.fullmatch(game_id):
                raise no_such_game()
            room = self.rooms[game_id] = Room(game_id)
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1
            if not room.users:
                del self.rooms[game_id]

    async def change(
        self,
        game_id: str,
        transition: Transition,
        request: Request | None = None,
        extra: ExtraWrite | None = None,
    ) -> tuple[Game, int]:
        """Returns the game afterwards, and the version to answer with: for a repeated request, its first."""
        with self.using(game_id) as room:
            for _ in range(_MAX_ATTEMPTS):
                game = room.game or await self.refresh(room)
                now = await self._timekeeper.now()
                change = refusal = None
                try:
                    change = flag_fall(game, now) or transition(game, now)
                except Refusal as error:
                    refusal = error

                if change and change.kind == "timeout":
                    # A late request only makes the flag fall. The next attempt answers it.
                    await self._commit(room, game, change, now)
                elif change:
                    try:
                        if after := await self._commit(room, game, change, now, request, extra):
                            return after, after.version
                    except Refusal as error:
                        change, refusal = None, error

                # A commit would have noticed a newer game or a used id. Any other answer must look for them.
                stored = await self.refresh(room)
                if request and (version := await self._first_answer(stored, request)) is not None:
                    return stored, version
                if change is None and stored.seq == game.seq:
                    if refusal:
                        raise refusal
                    return game, game.version
        raise unavailable()

    async def create(self, change: Change, now: Now, extra: ExtraWrite | None = None) -> Game | None:
        """None if the id is taken."""
        return await self._commit(Room(change.game.id), None, change, now, extra=extra)

    async def change_together(self, work: Callable[[Connection, Apply], T], new: Sequence[Change] = ()) -> T:
        """Runs `work` in one transaction, again if it loses a race, and creates the `new` games in it.

        A damaged game is left as it is.
        """

        def attempt(connection: Connection, now: Now) -> tuple[T, list[tuple[Game | None, Game]], list[Job]]:
            changed: list[tuple[Game | None, Game]] = []

            def apply(game_id: str, transition: Transition) -> Game:
                before = load_game(connection, game_id, even_damaged=True)
                if before.damaged or (change := transition(before, now)) is None:
                    return before
                game, commit = prepare_commit(before, change, now)
                write_commits(connection, [commit])
                changed.append((before, game))
                return game

            result = work(connection, apply)
            if created := [prepare_commit(None, change, now) for change in new]:
                write_commits(connection, [commit for _, commit in created])
                changed += [(None, game) for game, _ in created]
            jobs = self.outbox.jobs_for(changed)
            for write in self.outbox.writing(jobs):
                write(connection)
            return result, changed, jobs

        for _ in range(_MAX_ATTEMPTS // 10):
            try:
                result, changed, jobs = await self._store.write(attempt, await self._timekeeper.now())
            except Conflict:
                continue
            self.outbox.start(jobs)
            for before, game in changed:
                self._tell_others(game.id, game.seq)
                self._call_listeners(before, game)
            for _, game in changed:
                await self.catch_up(game.id, game.seq)
            return result
        raise unavailable()

    async def delete(self, game_id: str, extra: ExtraWrite) -> None:
        """Removes a game for good, a damaged one too, and closes its sockets."""

        def remove(connection: Connection) -> tuple[int, list[Job]]:
            game = load_game(connection, game_id, even_damaged=True)
            delete_game(connection, game_id, game.seq, tallies_of(game))
            extra(connection, game)
            jobs = self.outbox.jobs_for([(game, None)])
            for write in self.outbox.writing(jobs):
                write(connection)
            return game.seq, jobs

        try:
            seq, jobs = await self._store.write(remove)
        except Conflict:
            raise unavailable() from None
        self._tell_others(game_id, seq + 1)
        self.outbox.start(jobs)
        await self.catch_up(game_id)

    async def refresh(self, room: Room) -> Game:
        """The stored game, with the room and its viewers brought up to it."""
        try:
            if room.game is None:
                first = await self._store.read(load_game, room.id)
                if room.game is None:
                    room.game = first
                    return first
            if changes := await self._store.read(reading.changes_since, room.id, room.game.seq):
                snapshot, events = changes
                if snapshot is None:
                    raise no_such_game()
                room.advance(decode_snapshot(room.id, snapshot), decode_events(events))
        except Refusal as refusal:
            room.vacate(refusal)
            raise
        return room.game or await self.refresh(room)

    async def catch_up(self, game_id: str, seq: int | None = None) -> None:
        """Brings an open room up to `seq`, or to whatever is stored."""
        if game_id not in self.rooms:
            return
        with self.using(game_id) as room:
            try:
                if room.game and (seq is None or room.game.seq < seq):
                    await self.refresh(room)
            except Unavailable:
                self.possibly_stale.add(game_id)
            except Refusal as refusal:
                logger.info("Game %s is closed: %s", game_id, refusal.code)

    async def _first_answer(self, game: Game, request: Request) -> int | None:
        seat = game.player(request.credential)
        accepted = await self._store.read(reading.accepted_request, game.id, seat, request.id)
        if accepted and accepted.request != request.content:
            raise Refusal("id_reused", "this id was used for another request")
        return accepted.version if accepted else None

    async def _commit(
        self,
        room: Room,
        before: Game | None,
        change: Change,
        now: Now,
        request: Request | None = None,
        extra: ExtraWrite | None = None,
    ) -> Game | None:
        """Saves and announces. None if another change, or another request with this id, came first."""
        game, commit = prepare_commit(before, change, now, request)
        changed = [(before, game)]
        writes = [check for guard in self.guards if (check := guard(before, change))]
        if extra:
            writes.append(lambda connection: extra(connection, game))
        if change.spawn:
            spawned, creation = prepare_commit(None, change.spawn, now)
            changed.append((None, spawned))
            writes.append(lambda connection: write_commits(connection, [creation]))
        jobs = self.outbox.jobs_for(changed)
        writes += self.outbox.writing(jobs)
        refusals: list[Refusal] = []
        if writes:
            commit = commit._replace(extra_writes=[partial(_write_or_refuse, writes, refusals)])
        # Two changes to one game would fail the transaction that they share with all other games.
        async with room.lock:
            if room.game is not before:
                return None
            try:
                await self._store.commit(commit)
            except Conflict:
                if refusals:
                    raise refusals[0] from None
                return None
            except (Unavailable, asyncio.CancelledError) as error:
                self.possibly_stale.add(game.id)
                if isinstance(error, Unavailable):
                    self._timekeeper.note_failure()
                raise
            room.advance(game, change.events)
        self._tell_others(game.id, game.seq)
        self.outbox.start(jobs)
        for earlier, later in changed:
            self._call_listeners(earlier, later)
        return game

    def _call_listeners(self, before: Game | None, after: Game) -> None:
        for listener in self.listeners:
            try:
                listener(before, after)
            except Exception:
                # The change is committed, and its author must hear so.
                logger.exception("A listener failed on game %s", after.id)


def _write_or_refuse(writes: list[Write], refusals: list[Refusal], connection: Connection) -> None:
    """As a Conflict, a refusal fails none of the other changes that share the transaction."""
    refusals.clear()
    try:
        for write in writes:
            write(connection)
    except Refusal as refusal:
        refusals.append(refusal)
        raise Conflict from None
