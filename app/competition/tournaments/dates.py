"""Keeps a tournament's date: reminds its players, starts it, and finds out who is there.

All that is due is stored with the tournament, so any process can take it up after a restart.
"""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from app.games.model.game import Now
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage.heartbeat import last_outage_end
from app.store.store import Store

from . import progress, queries
from .model import Tournament
from .rounds import Rounds

# After an outage, a page may wait up to ten seconds before it connects again.
_RECONNECTING_MS = 12_000
_LONGEST_GATHERING_MS = 3600 * 1000


class Dates:
    def __init__(self, store: Store, games: Games, rounds: Rounds) -> None:
        self._store, self._games, self._rounds = store, games, rounds

    async def poll(self) -> None:
        now = await self._games.timekeeper.now()
        for tournament in await self._store.look_up(queries.awake, now.time):
            # The tournament may have been deleted, or have lost a player meanwhile.
            with suppress(Refusal):
                await self._attend(tournament, now)

    async def _attend(self, tournament: Tournament, now: Now) -> None:
        change = partial(self._rounds.change, tournament.id)
        if tournament.reminded_at is None and tournament.status == "waiting":
            await change(lambda it: replace(it, reminded_at=it.reminded_at or now.time))
        elif tournament.terms.control.days:
            await change(partial(progress.start, ratings=await self._rounds.ratings_in(tournament)))
        elif await self._can_begin(tournament, here := await self._rounds.here(tournament), now):
            ratings = await self._rounds.ratings_in(tournament)
            await change(partial(progress.start_with, ratings=ratings, here=here))
        elif tournament.gathers_since is None:
            await change(partial(_gather, time=now.time))
        elif now.time - tournament.gathers_since > _LONGEST_GATHERING_MS:
            await change(lambda it: progress.end_early(it, now, "nobody_came") if it.is_unseeded else it)

    async def _can_begin(self, tournament: Tournament, here: set[str], now: Now) -> bool:
        count = sum(bool(each.computer) or each.id in here for each in tournament.entrants)
        if count < 2 or count == len(tournament.entrants):
            return count >= 2
        return now.time - await self._store.read(last_outage_end) > _RECONNECTING_MS


def _gather(tournament: Tournament, time: int) -> Tournament:
    if tournament.status != "waiting":
        return tournament
    return replace(tournament, status="playing", gathers_since=time)
