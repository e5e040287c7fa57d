"""Runs the rounds: takes in results, pairs when the countdown ends, and makes the games.

All that is due is stored with the tournament, so any process can take it up after a restart.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from app.computer.processes import ProcessPool
from app.errors import Unavailable
from app.games.live.transaction import Transaction
from app.games.model.change import Change
from app.games.model.game import Ending, Game, Now, Seat
from app.games.model.lifecycle import GameDeleted, GameEnded
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions import endings, fixtures
from app.games.transitions.seating import computer_seat
from app.players.identity.model import Player
from app.players.identity.service import Players
from app.players.identity.wire import PublicPlayer
from app.players.moderation import blocks, contact
from app.players.moderation.switches import read_status
from app.rules import BLACK, WHITE
from app.store.db.writer import Write
from app.store.outbox import Job
from app.store.store import Store

from . import entries, progress, queries
from .following import Following, tournament_of
from .model import PAGE, Entrant, Result, Tournament
from .news import TournamentNews, news_of
from .pairing.berger import berger_round
from .pairing.draw import Draw
from .pairing.swiss import swiss_round

logger = logging.getLogger(__name__)

_MAX_PAIRING_SECONDS = 120
_WORKER_IDLE_SECONDS = 3600
_SECONDS_AFTER_A_FAILURE = 5
_BETWEEN_PAGES_MS = 2000


class _Outdated(Exception):
    """The tournament has changed since its round was drawn. Another process may have begun that round."""


class Rounds:
    def __init__(self, store: Store, games: Games, players: Players, following: Following) -> None:
        self._store, self._games, self._players, self._following = store, games, players, following
        self._pairing: dict[str, asyncio.Task[None]] = {}
        self._worker = ProcessPool(1, max_seconds=_MAX_PAIRING_SECONDS)
        self._worker_used_at = 0.0

    async def close(self) -> None:
        for task in self._pairing.values():
            task.cancel()
        await asyncio.to_thread(self._worker.shutdown)

    async def change(
        self, tournament_id: str, edit: queries.Edit, new: Sequence[Change] = (), extra: Write | None = None
    ) -> Tournament:
        """Saves an edit and announces it. The `new` games and `extra` share its transaction."""

        def work(transaction: Transaction) -> tuple[Tournament, Tournament]:
            before, after = change_in(transaction, tournament_id, edit)
            if extra and before != after:
                extra(transaction.connection)
            transaction.create(new)
            return before, after

        before, after = await self._games.transact(work)
        self._following.announce(before, after)
        if self._is_due(after):
            self._take_up(tournament_id)
        return after

    async def poll(self) -> None:
        """Pairs the rounds that are due, and stops the pairing's worker once it has long been idle."""
        for tournament_id in await self._store.look_up(queries.due, self._games.now().play_time):
            self._take_up(tournament_id)
        if self._worker_used_at and time.monotonic() - self._worker_used_at > _WORKER_IDLE_SECONDS:
            self._worker_used_at = 0
            await asyncio.to_thread(self._worker.stop_idle_processes)

    async def paired(self, tournament_id: str) -> None:
        """Waits for a pairing that this process is making."""
        if task := self._pairing.get(tournament_id):
            await asyncio.wait([task])

    async def ratings_in(self, tournament: Tournament) -> dict[str, float]:
        players = await self._store.read(self._players.read_views, tournament.player_ids)
        return {each["id"]: each["rating"]["value"] for each in players.values() if "rating" in each}

    async def here(self, tournament: Tournament) -> set[str]:
        """Returns the players who have any page of the site open, or are on their way between two."""
        since = self._games.now().time - _BETWEEN_PAGES_MS
        return await self._players.sockets.online_since(tournament.player_ids, since)

    def _is_due(self, tournament: Tournament) -> bool:
        return tournament.due is not None and tournament.due <= self._games.now().play_time

    def _take_up(self, tournament_id: str) -> None:
        if tournament_id not in self._pairing:
            self._pairing[tournament_id] = asyncio.create_task(self._pair_while_due(tournament_id))

    async def _pair_while_due(self, tournament_id: str) -> None:
        try:
            while self._is_due(tournament := await self._store.read(queries.load, tournament_id)):
                # The admin has stopped new games, as before an upgrade.
                if "paused" in await self._store.read(read_status):
                    return
                with suppress(_Outdated):
                    await self._pair(tournament)
        except (Refusal, Unavailable):
            # Either the tournament is gone, or polling finds it again.
            pass
        except Exception:
            logger.exception("Pairing tournament %s failed, and will be tried again", tournament_id)
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
        finally:
            del self._pairing[tournament_id]

    async def _pair(self, tournament: Tournament) -> None:
        ids = tournament.player_ids
        players = await self._store.read(self._players.read_views, ids)
        apart = await self._store.read(blocks.involving, ids)
        drawn = tournament
        if tournament.rounds and any(each.withdrawn == "late" for each in tournament.entrants):
            drawn = entries.take_latecomers(drawn, await self.here(tournament))
        for erased in ids - players.keys():
            drawn = entries.forget(drawn, erased)
        for suspended in await self._store.read(contact.hidden_from_all, ids, self._games.now().time):
            drawn = entries.withdraw(drawn, suspended, "left")
        draw, now = await self._draw(drawn), self._games.now()
        if draw:
            after = progress.begin_round(drawn, draw, apart)
        else:
            after = progress.end_early(drawn, now, "no_pairing")

        def edit(stored: Tournament) -> Tournament:
            if stored.seq != tournament.seq:
                raise _Outdated
            return after

        await self.change(tournament.id, edit, self._games_of(after, players, apart, now))

    async def _draw(self, tournament: Tournament) -> Draw | None:
        count, index, present = len(tournament.entrants), len(tournament.rounds), tournament.present
        if tournament.terms.system == "round_robin":
            return berger_round(count, index, double=tournament.terms.double)
        if len(present) < 2:
            return None
        self._worker_used_at = time.monotonic()
        history = list(tournament.meetings())
        return await asyncio.wrap_future(
            self._worker.submit(swiss_round, count, present, history, index, tournament.possible_rounds)
        )

    def _games_of(
        self, tournament: Tournament, players: dict[str, PublicPlayer], apart: dict[str, set[str]], now: Now
    ) -> list[Change]:
        """Makes the latest round's games. Two whom a block keeps `apart` get no chat."""

        def seat(entrant: Entrant) -> Seat:
            if entrant.computer:
                return computer_seat(entrant.computer)
            player = players[entrant.id]
            return Player(entrant.id, player["name"], player.get("bot", False), 0).seat()

        terms, link, changes = tournament.terms, PAGE + tournament.id, []
        for pairing in tournament.open_pairings:
            white, black = (seat(tournament.entrants[place]) for place in pairing.players)
            change = fixtures.arrange(
                pairing.game, (white, black), terms.options, terms.control, link, now, self._games.chance
            )
            rated = terms.is_rated and bool(white.player or black.player)
            closed = black.player in apart.get(white.player, ()) or None
            changes.append(change._replace(game=replace(change.game, rated=rated, closed=closed)))
        return changes

    async def record(self, job: Job) -> None:
        tournament_id, result, deleted = msgspec.json.decode(job.payload, type=tuple[str, Result, bool])
        edit = partial(progress.record, game_id=job.game_id, result=result, deleted=deleted)
        try:
            await self.change(tournament_id, edit)
        except Refusal as refusal:
            # The admin may have deleted the tournament.
            if refusal.code != "not_found":
                raise


def outcome_to_record(event: GameEnded | GameDeleted) -> str | None:
    """Returns the payload for `Rounds.record`. A deletion names the result too, as jobs run in any order."""
    game = event.game
    if (tournament_id := tournament_of(game)) is None:
        return None
    result = Result(game.result.reason, game.result.winner) if game.result else Result("deleted")
    return msgspec.json.encode((tournament_id, result, isinstance(event, GameDeleted))).decode()


def change_in(
    transaction: Transaction, tournament_id: str, edit: queries.Edit
) -> tuple[Tournament, Tournament]:
    """Edits the tournament with all that follows for its games and players. Returns it before and after."""
    before, after = queries.change(transaction.connection, tournament_id, edit, transaction.now)
    _release_seats(before, after, transaction)
    if news_of(before) != news_of(after):
        transaction.events.append(TournamentNews(after))
    return before, after


def _release_seats(before: Tournament, after: Tournament, transaction: Transaction) -> None:
    """Ends the games that still wait for a player who has withdrawn, or whose tournament has ended early."""

    def call_off(game: Game, now: Now) -> Change | None:
        return endings.end(game, now, "abort", None, Ending("aborted")) if game.status == "waiting" else None

    left = {each.id for each in after.entrants if each.withdrawn}
    left -= {each.id for each in before.entrants if each.withdrawn}
    for pairing in before.open_pairings:
        gone = tuple(color for color in (WHITE, BLACK) if before.entrants[pairing.players[color]].id in left)
        # The game may have been deleted without the tournament knowing yet.
        with suppress(Refusal):
            if after.ended_early:
                transaction.change(pairing.game, call_off)
            elif gone:
                transaction.change(pairing.game, partial(fixtures.give_up_seat, colors=gone))
