"""The one way by which a game changes: decide, commit, then announce."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable, Sequence

import msgspec
from sqlalchemy import Connection

from app.games.model.change import Change, Request, Transition, seal, tallies_of
from app.games.model.events import Event
from app.games.model.game import Game, Moment, decode_game
from app.games.model.refusal import Refusal, no_such_game, unavailable
from app.games.transitions.endings import flag_fall
from app.store.queries import reading
from app.store.queries.commits import Conflict, delete_game, write_commits
from app.store.store import Store, Unavailable

from .rooms import Room
from .timekeeper import Timekeeper

logger = logging.getLogger(__name__)

# Called with the game before (None if it is new) and after each commit, in the committing process only.
Listener = Callable[[Game | None, Game], None]

GAME_ID = re.compile(r"[A-Za-z0-9]{1,16}")
_MAX_ATTEMPTS = 20


def decode_events(stored: Iterable[str]) -> list[Event]:
    return [event for events in stored for event in msgspec.json.decode(events)]


class Hub:
    """The database orders changes; a room is only this process's latest knowledge of a game."""

    def __init__(self, store: Store, timekeeper: Timekeeper, tell_others: Callable[[str, int], None]) -> None:
        self.rooms: dict[str, Room] = {}
        self.listeners: list[Listener] = []
        # Games that may have changed without their room knowing.
        self.doubtful: set[str] = set()
        self._store = store
        self._timekeeper = timekeeper
        self._tell_others = tell_others

    def enter(self, game_id: str) -> Room:
        """Keeps the room in memory until `leave`."""
        room = self.rooms.get(game_id)
        if room is None:
            if not GAME_ID.fullmatch(game_id):
                raise no_such_game()
            room = self.rooms[game_id] = Room(game_id)
        room.users += 1
        return room

    def leave(self, room: Room) -> None:
        room.users -= 1
        if not room.users:
            del self.rooms[room.id]

    async def refresh(self, room: Room) -> Game:
        """The stored game, with the room and its viewers brought up to it. Needs the room's lock."""
        if room.game is None:
            snapshot, events = await self._store.read(reading.snapshot_of, room.id), list[str]()
        elif changes := await self._store.read(reading.changes_since, room.id, room.game.seq):
            snapshot, events = changes
        else:
            return room.game
        if snapshot is None:
            room.vacate(no_such_game())
            raise no_such_game()
        game = decode_game(snapshot)
        room.advance(game, decode_events(events))
        return game

    async def catch_up(self, game_id: str, seq: int | None = None) -> None:
        """Brings an open room up to `seq`, or to whatever is stored."""
        if game_id not in self.rooms:
            return
        room = self.enter(game_id)
        try:
            async with room.lock:
                if room.game and (seq is None or room.game.seq < seq):
                    await self.refresh(room)
        except Unavailable:
            self.doubtful.add(game_id)
        except Refusal:
            logger.info("Game %s was deleted", game_id)
        finally:
            self.leave(room)

    async def create(self, change: Change, now: Moment) -> Game:
        """Raises Conflict if the id is taken."""
        game, commit = seal(None, change, now)
        await self._store.commit(commit)
        self._call_listeners(None, game)
        return game

    async def change(
        self, game_id: str, transition: Transition, request: Request | None = None
    ) -> tuple[Game, int]:
        """Returns the game afterwards, and the version to answer with: for a repeated request, its first."""
        room = self.enter(game_id)
        try:
            async with room.lock:
                return await self._change(room, transition, request)
        except (Unavailable, asyncio.CancelledError):
            self.doubtful.add(game_id)
            raise
        finally:
            self.leave(room)

    async def delete(self, game_id: str, also: Sequence[Callable[[Connection], object]] = ()) -> None:
        """Removes a game for good and closes its sockets. `also` is written in the same transaction."""

        def remove(connection: Connection) -> int:
            snapshot = reading.snapshot_of(connection, game_id) if GAME_ID.fullmatch(game_id) else None
            if snapshot is None:
                raise no_such_game()
            game = decode_game(snapshot)
            delete_game(connection, game_id, game.seq, tallies_of(game))
            for write in also:
                write(connection)
            return game.seq

        try:
            seq = await self._store.write(remove)
        except Conflict:
            raise unavailable() from None
        self._tell_others(game_id, seq + 1)
        await self.catch_up(game_id)

    async def _change(self, room: Room, transition: Transition, request: Request | None) -> tuple[Game, int]:
        # The usual case trusts the room, and leaves it to the commit to notice a newer game or a used id.
        # Any other answer is given only after looking at the database.
        game = room.game
        for _ in range(_MAX_ATTEMPTS):
            checked = game is None
            if game is None:
                game = await self.refresh(room)
                if request and (version := await self._first_answer(game, request)) is not None:
                    return game, version
            now = await self._timekeeper.now()
            timeout = flag_fall(game, now)
            try:
                change = timeout or transition(game, now)
            except Refusal:
                if checked:
                    raise
                change = None
            if change is None and checked:
                return game, game.version
            if change is not None:
                # A late action only makes the flag fall. The next round then refuses it.
                answers = change.kind != "timeout"
                after = await self._commit(room, game, change, now, request if answers else None)
                if after and answers:
                    return after, after.version
            game = None
        raise unavailable()

    async def _first_answer(self, game: Game, request: Request) -> int | None:
        seat = game.player(request.token_hash)
        accepted = await self._store.read(reading.accepted_request, game.id, seat, request.id)
        if accepted and accepted.request != request.content:
            raise Refusal("id_reused", "this id was used for another request")
        return accepted.version if accepted else None

    async def _commit(
        self, room: Room, before: Game, change: Change, now: Moment, request: Request | None
    ) -> Game | None:
        """None if another change, or another request with this id, came first."""
        game, commit = seal(before, change, now, request)
        spawned = None
        if change.spawn:
            spawned, creation = seal(None, change.spawn, now)
            commit = commit._replace(
                also=[*commit.also, lambda connection: write_commits(connection, [creation])]
            )
        try:
            await self._store.commit(commit)
        except Conflict:
            return None
        except Unavailable:
            self._timekeeper.note_failure()
            raise
        room.advance(game, change.events)
        self._tell_others(game.id, game.seq)
        self._call_listeners(before, game)
        if spawned:
            self._call_listeners(None, spawned)
        return game

    def _call_listeners(self, before: Game | None, after: Game) -> None:
        for listener in self.listeners:
            try:
                listener(before, after)
            except Exception:
                # The change is committed, and its author must hear so.
                logger.exception("A listener failed on game %s", after.id)
