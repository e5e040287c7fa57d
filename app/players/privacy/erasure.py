"""Erases a player, in steps that are each short and can each be repeated.

The first step removes their keys and leaves a row in `erasures`. Any process that finds the row carries on.
"""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, delete, select

from app.games.live.transaction import Transaction
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.storage.loading import load_games
from app.players.identity.events import ErasureFinished, PlayerErased
from app.players.identity.queries import devices as stored_devices
from app.players.identity.queries import games as index
from app.players.identity.queries import players as stored
from app.players.identity.service import Players
from app.players.identity.tables import device_codes, players
from app.store.db.chunks import in_chunks
from app.store.db.compaction import ask_for_compaction
from app.store.db.engine import upsert
from app.store.db.writer import Write
from app.store.store import Store
from app.store.tables import outbox

from . import former_players, mentions, seats
from .mentions import Traces
from .tables import erasures

TAKE_OVER_MS = 10_000
_EDITS_AT_ONCE = 50
# A request waits for the erasure of a player who has up to this many games.
_GAMES_AWAITED = 50
_PASSES = 5


class Eraser:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        self._under_way: set[str] = set()

    async def erase(self, player_id: str, audit: Write | None = None) -> bool:
        """Erases the player, and returns whether that is finished.

        If they have many games, or if this call fails once their keys are gone, `resume` does the rest.
        """
        is_quick = len(await self._store.read(index.every, player_id, _GAMES_AWAITED + 1)) <= _GAMES_AWAITED
        devices = await self._store.write(_begin, player_id, self._games.now().time, is_quick, audit)
        self._players.sockets.recheck(devices)
        await (self._carry_out if is_quick else self._end_games)(player_id)
        return is_quick

    async def repeat(self, erased: former_players.Erased) -> int:
        """Repeats another database's erasures in this one, and returns how many players it erased."""
        player_ids = await self._store.write(former_players.take_over, erased)
        for player_id in player_ids:
            if not await self.erase(player_id):
                await self._carry_out(player_id)
        left = erased.seats - (await self._store.read(former_players.read_erased)).seats
        await self._clear_seats("", left)
        # The erasures keep their own times, by which older backups expire.
        await self._store.write(former_players.take_over, erased)
        return len(player_ids)

    async def resume(self) -> None:
        due = select(erasures.c.player_id).where(erasures.c.due_at <= self._games.now().time)
        for player_id in await self._store.look_up(lambda connection: connection.scalars(due).all()):
            if player_id not in self._under_way:
                with suppress(Refusal):
                    await self._carry_out(player_id)

    async def _carry_out(self, player_id: str) -> None:
        self._under_way.add(player_id)
        try:
            # Until a seat is cleared, its token can begin a rematch, and anyone can send a challenge.
            for _ in range(_PASSES):
                await self._end_games(player_id)
                await self._clear_traces(player_id)
                if await self._games.transact(partial(_finish, player_id=player_id)):
                    self._games.broadcast(ErasureFinished())
                    return
            raise unavailable()
        finally:
            self._under_way.discard(player_id)

    async def _end_games(self, player_id: str) -> None:
        ids = [listed.game_id for listed in await self._store.read(index.unfinished, player_id)]
        await self._games.change_each((each, partial(seats.leave, player_id=player_id), None) for each in ids)
        # The opponent's win should count, which needs both players. A job that hangs is not waited for.
        for _ in range(60):
            if not await self._store.read(_have_jobs, ids):
                return
            await asyncio.sleep(0.05)

    async def _clear_traces(self, player_id: str) -> None:
        traces = await self._store.read(mentions.find_traces, player_id)
        # Mentions are cleared first while the games still lead to them, and last for those added meanwhile.
        await self._clear_mentions(player_id, traces, keep_id=True)
        # A seat that no longer names the player is found through the opposite seat, which still does.
        # So it is cleared first, or an erasure that is cut short could not find it again.
        await self._clear_seats(player_id, await self._store.read(_detached_first, player_id, traces.seats))
        for game_id in await self._store.read(_damaged_games, player_id):
            with suppress(Refusal):
                await self._games.delete(game_id, lambda *_: None)
        await self._clear_mentions(player_id, traces, keep_id=False)

    async def _clear_seats(self, player_id: str, held: Iterable[tuple[str, int]]) -> None:
        await self._games.change_each(
            (
                game_id,
                partial(seats.anonymise, player_id=player_id, color=color),
                partial(seats.clear_rows, color=color),
            )
            for game_id, color in held
        )

    async def _clear_mentions(self, player_id: str, traces: Traces, *, keep_id: bool) -> None:
        edits = await self._store.read(mentions.find_edits, player_id, traces, keep_id=keep_id)
        for start in range(0, len(edits), _EDITS_AT_ONCE):
            await self._store.write(mentions.write_edits, edits[start : start + _EDITS_AT_ONCE])


def _finish(transaction: Transaction, player_id: str) -> bool:
    """Deletes the player, unless a game still names them. Returns whether they are gone."""
    connection = transaction.connection
    if stored.lock(connection, player_id):
        if index.every(connection, player_id, 1):
            return False
        transaction.publish(PlayerErased(transaction, player_id))
        connection.execute(delete(players).filter_by(id=player_id))
        ask_for_compaction(connection)
    return True


def _begin(
    connection: Connection, player_id: str, now: int, is_awaited: bool, audit: Write | None
) -> list[str]:
    """Notes the erasure, and removes the player's name, codes and devices. Returns the devices' ids."""
    if not stored.lock(connection, player_id):
        return []
    row = {"player_id": player_id, "due_at": now + TAKE_OVER_MS * is_awaited}
    added = upsert(connection, erasures).values(row).on_conflict_do_nothing().returning(erasures.c.player_id)
    if connection.scalar(added) and audit:
        audit(connection)
    former_players.note_erasure(connection, player_id, now)
    devices = [device.id for device in stored_devices.devices_of(connection, player_id)]
    stored_devices.remove(connection, devices)
    connection.execute(delete(device_codes).filter_by(player_id=player_id))
    stored.change(connection, player_id, name="")
    return devices


def _detached_first(
    connection: Connection, player_id: str, every: set[tuple[str, int]]
) -> list[tuple[str, int]]:
    held = {(listed.game_id, listed.color) for listed in index.every(connection, player_id)}
    return sorted(every, key=held.__contains__)


def _have_jobs(connection: Connection, game_ids: Collection[str]) -> bool:
    """Says whether a job of these games waits. Push messages are left out, as a push service may hang."""
    query = select(outbox.c.game_id).where(outbox.c.consumer != "push")
    return any(connection.scalar(query.where(outbox.c.game_id.in_(chunk))) for chunk in in_chunks(game_ids))


def _damaged_games(connection: Connection, player_id: str) -> list[str]:
    """Finds the games that must be deleted, because no name can be taken out of an unreadable snapshot."""
    ids = [listed.game_id for listed in index.every(connection, player_id)]
    return [game.id for chunk in in_chunks(ids) for game in load_games(connection, chunk) if game.damaged]
