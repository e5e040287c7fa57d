"""Applies the lifetimes. Searching is done by readers and each write is small, so that no game waits."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.games.model.clocks import DAY_MS
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions.idleness import WARN_AFTER_MS, warn_or_end
from app.store.db.writer import Conflict
from app.store.store import Store

from . import queries
from .lifetimes import INVITATION_DAYS, LIFETIMES, Period

# What a release without lifetimes stored is kept at least so long after the upgrade.
GRACE_DAYS = 30


class Sweeper:
    """Several processes may sweep at once, because each write can be repeated."""

    def __init__(self, store: Store, games: Games, keep_games_days: int) -> None:
        self._store, self._games, self._keep_games_days = store, games, keep_games_days

    async def sweep(self) -> None:
        now, since = self._games.now().time, await self._store.read(queries.retention_since)

        def older_than(days: int) -> Period:
            return Period(since if now < since + max(days, GRACE_DAYS) * DAY_MS else 0, now - days * DAY_MS)

        await self._warn_or_end_idle_games(now - WARN_AFTER_MS)
        for lifetime in LIFETIMES:
            period = older_than(lifetime.days)
            while keys := await self._store.read(queries.expired_keys, lifetime, period):
                await self._store.write(queries.expire, lifetime, period, keys)
        await self._delete(partial(queries.old_invitations, period=older_than(INVITATION_DAYS)))
        if self._keep_games_days:
            await self._delete(partial(queries.old_games, period=older_than(self._keep_games_days)))

    async def _warn_or_end_idle_games(self, before: int) -> None:
        place = (0, "")
        while batch := await self._store.read(queries.without_clock, before, place):
            for created_at, game_id, acted_at, version in batch:
                place = (created_at, game_id)
                if acted_at is not None and acted_at < before:
                    # The game may be damaged, or deleted by now.
                    with suppress(Refusal):
                        await self._games.change(game_id, partial(warn_or_end, version=version))

    async def _delete(self, find: Callable[[Connection], list[str]]) -> None:
        while ids := await self._store.read(find):
            for game_id in ids:
                with suppress(Refusal):
                    await self._games.delete(game_id, _unless_playing)


def _unless_playing(_: Connection, game: Game) -> None:
    """Undoes the deletion of an invitation that has been taken since it was found."""
    if game.status == "playing":
        raise Conflict
