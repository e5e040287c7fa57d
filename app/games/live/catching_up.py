"""Keeps this process's rooms up to date with what other processes and commands write."""

import asyncio
from collections.abc import Collection
from math import inf

from app.errors import Unavailable
from app.games.storage import reading
from app.store.db.chunks import in_chunks
from app.store.store import Store

from .broadcasts import MARK, Broadcast, BroadcastsMissed
from .hub import Hub
from .presence import Presence

# Comparing all rooms with the database at once would hold up the games.
_ROOMS_AT_ONCE, _SECONDS_BETWEEN_CHUNKS = 100, 0.05


class CatchUp:
    def __init__(self, store: Store, hub: Hub, presence: Presence) -> None:
        self._store, self._hub, self._presence = store, hub, presence
        self._behind: set[str] = set()
        self._readings: set[asyncio.Task[None]] = set()

    def hear(self, item: str) -> None:
        """Handles a broadcast, the `id:seq` of a changed game, or the id of a game whose sockets changed."""
        if item.startswith(MARK):
            self._hub.hooks.announce(Broadcast.decode(item))
            return
        game_id, _, seq = item.partition(":")
        if (room := self._hub.rooms.get(game_id)) is None:
            return
        if not seq.isdecimal():
            self._presence.changed_elsewhere.add(game_id)
        elif room.game is None or room.game.seq < int(seq):
            if not self._behind:
                self._readings.add(task := asyncio.create_task(self._read_changes()))
                task.add_done_callback(self._readings.discard)
            self._behind.add(game_id)

    def note_missed(self) -> None:
        """Distrusts all that is in memory, because notifications may have been missed."""
        self._hub.possibly_stale.update(self._hub.rooms)
        self._hub.hooks.announce(BroadcastsMissed())

    async def distrust_rooms(self) -> None:
        """Marks all rooms as possibly stale, in case a notification was lost or a command has written."""
        if await self._store.others_may_have_written():
            self._hub.possibly_stale.update(self._hub.rooms)

    async def compare_rooms(self) -> None:
        """Compares the possibly stale rooms with the database, and updates those that are behind."""
        ids, self._hub.possibly_stale = self._hub.possibly_stale, set()
        try:
            for chunk in in_chunks(ids, _ROOMS_AT_ONCE):
                await self._compare(chunk)
                await asyncio.sleep(_SECONDS_BETWEEN_CHUNKS)
        except Unavailable:
            self._hub.possibly_stale |= ids

    async def _read_changes(self) -> None:
        """Reads all games of a notification at once."""
        ids, self._behind = self._behind, set()
        await self._hub.catch_up(ids)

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
