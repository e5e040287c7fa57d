"""Counts each rated game once, and answers what is asked about ratings."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from app.computer.levels import available_levels
from app.games.live.broadcasts import TopicChanged
from app.games.live.transaction import Transaction
from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.model.lifecycle import GameEnded
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage.loading import GAME_ID
from app.players.identity.events import PlayerErased, PlayersMerged
from app.players.identity.model import Player, new_id
from app.players.identity.service import Players
from app.store.db.writer import Write
from app.store.outbox import Job
from app.store.store import Store

from . import reading, results
from .glicko import COMPUTER_RATINGS
from .results import Result
from .tables import rated_aborts, rated_results, ratings
from .wire import GameRatings, Leaderboard, RankedPlayer, RatingHistory

LEADERBOARD_SIZE = 50


class Ratings:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players

    async def in_game(self, game_id: str) -> GameRatings:
        game = await self._games.get(game_id)
        if not game.rated:
            raise Refusal("not_rated", "this game is not rated")
        return await self._store.read(reading.in_game, game, self._games.now().time)

    async def history_of(self, player: Player) -> RatingHistory:
        return await self._store.read(reading.history_of, player.id)

    async def leaderboard(self) -> Leaderboard:
        now = self._games.now().time

        def read(connection: Connection, *, established: bool) -> list[RankedPlayer]:
            best = reading.best(connection, now, LEADERBOARD_SIZE, established=established)
            views = self._players.read_views(connection, best)
            return [{**views[each], "games": games} for each, games in best.items() if each in views]

        return {
            "players": await self._store.read(read, established=True),
            "provisional": await self._store.read(read, established=False),
            "computer": [{"level": n, "value": round(COMPUTER_RATINGS[n].value)} for n in available_levels()],
        }

    async def void(self, game_id: str, extra: Write) -> None:
        """Takes a result out of the ratings. `extra` is written only if the result still counted."""

        def mark(game: Game, now: Now) -> Change | None:
            is_news = game.result and game.rated and not game.voided
            return Change(replace(game, voided=True), "admin_void") if is_news else None

        def write(transaction: Transaction) -> list[str]:
            connection = transaction.connection
            rows = results.void(connection, game_id) if GAME_ID.fullmatch(game_id) else ()
            if not rows:
                raise Refusal("not_rated", "no result of this game has been counted")
            if not all(row.voided for row in rows):
                extra(connection)
            # The result outlives a deleted game.
            with suppress(Refusal):
                transaction.change(game_id, mark)
            return [row.player_id for row in rows]

        self._announce(game_id, await self._games.transact(write))

    async def count(self, job: Job) -> None:
        result = msgspec.json.decode(job.payload, type=Result)

        def write(connection: Connection) -> None:
            job.finish(connection)
            results.count(connection, job.game_id, result)

        await self._store.write(write)
        self._announce(job.game_id, result.player_ids)

    def _announce(self, game_id: str, player_ids: Sequence[str]) -> None:
        self._games.broadcast(TopicChanged(f"ratings:{game_id}"))
        self._players.announce(*player_ids)


def result_to_count(event: GameEnded) -> str | None:
    result = Result.of(event.game)
    return result and msgspec.json.encode(result).decode()


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for _, kept, merged in events:
        results.carry_over(connection, kept.id, merged.id)
        connection.execute(update(rated_aborts).filter_by(player_id=merged.id), {"player_id": kept.id})


def forget_opponent(connection: Connection, events: Sequence[PlayerErased]) -> None:
    """Gives an erased player a stand-in id, so that their opponents still count as having met somebody."""
    for event in events:
        results.rename_opponent(connection, event.player_id, new_id())


def export(connection: Connection, player: Player) -> dict[str, object]:
    return {
        table.name: [*map(dict, connection.execute(select(table).filter_by(player_id=player.id)).mappings())]
        for table in (ratings, rated_results, rated_aborts)
    }
