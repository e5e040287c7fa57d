"""Counts each rated game once, and answers what is asked about ratings."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from app.computer.levels import available_levels
from app.games.live.background import repeat
from app.games.live.outbox import Consumer
from app.games.live.transaction import ChangeGame
from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage.loading import GAME_ID
from app.players.identity.extension import Extension
from app.players.identity.model import Player, new_id
from app.players.identity.service import Players
from app.players.identity.wire import MyGame, PublicPlayer
from app.store.db.writer import Write
from app.store.outbox import Job
from app.store.store import Store

from . import aborts, colors, reading, results
from .glicko import COMPUTER_RATINGS
from .results import Result
from .tables import rated_aborts, rated_results, ratings
from .wire import GameRatings, Leaderboard, RankedPlayer, RatingHistory

LEADERBOARD_SIZE = 50


class Ratings(Extension):
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        games.add_consumer(Consumer("ratings", _result_to_count, self._count))
        games.add_guard(self._limit_aborts)
        games.due_color = lambda player_id: store.read(colors.due_color, player_id)
        players.extensions.append(self)
        players.topics.add_kind("ratings", self.in_game)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(repeat(self._end_stalled_games, 1))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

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
        """`extra` is written only if the result still counted."""

        def mark(game: Game, now: Now) -> Change | None:
            is_news = game.result and game.rated and not game.voided
            return Change(replace(game, voided=True), "admin_void") if is_news else None

        def write(connection: Connection, change_game: ChangeGame) -> list[str]:
            rows = results.void(connection, game_id) if GAME_ID.fullmatch(game_id) else ()
            if not rows:
                raise Refusal("not_rated", "no result of this game has been counted")
            if not all(row.voided for row in rows):
                extra(connection)
            # The result outlives a deleted game.
            with suppress(Refusal):
                change_game(game_id, mark)
            return [row.player_id for row in rows]

        self._announce(game_id, await self._games.change_together(write))

    def describe(self, connection: Connection, views: Mapping[str, PublicPlayer]) -> None:
        now = self._games.now().time
        for player_id, standing in results.standings_of(connection, list(views)).items():
            views[player_id]["rating"] = reading.rating_view(standing.rating_at(now))

    def describe_games(
        self, connection: Connection, player: Player, rows: Sequence[tuple[Game, MyGame]]
    ) -> None:
        if rated := {game.id: row for game, row in rows if game.rated and game.result}:
            for game_id, change in reading.changes_of(connection, player.id, list(rated)).items():
                rated[game_id]["rating_change"] = change

    def merge(self, connection: Connection, kept: Player, merged: Player) -> None:
        results.carry_over(connection, kept.id, merged.id)
        connection.execute(
            update(rated_aborts).where(rated_aborts.c.player_id == merged.id).values(player_id=kept.id)
        )

    def erase(self, connection: Connection, player: Player) -> None:
        """The opponents still count as having met somebody, but no longer by this id."""
        results.rename_opponent(connection, player.id, new_id())

    def export(self, connection: Connection, player: Player) -> dict[str, object]:
        return {
            table.name: list(
                map(dict, connection.execute(select(table).filter_by(player_id=player.id)).mappings())
            )
            for table in (ratings, rated_results, rated_aborts)
        }

    async def _count(self, job: Job) -> None:
        result = msgspec.json.decode(job.payload, type=Result)

        def write(connection: Connection) -> None:
            job.finish(connection)
            results.count(connection, job.game_id, result)

        await self._store.write(write)
        self._announce(job.game_id, result.player_ids)

    def _announce(self, game_id: str, player_ids: Sequence[str]) -> None:
        self._players.topics.publish(f"ratings:{game_id}")
        self._players.announce(*player_ids)

    def _limit_aborts(self, before: Game | None, change: Change) -> Write | None:
        if not (before and before.rated and before.status == "playing" and change.game.is_void):
            return None
        player = "" if change.seat is None else before.player_ids[change.seat]
        return partial(aborts.charge, player_id=player, now=self._games.now().time) if player else None

    async def _end_stalled_games(self) -> None:
        for game_id in await self._store.look_up(aborts.stalled_games, self._games.now().play_time):
            with suppress(Refusal):
                await self._end_stalled(await self._games.get(game_id))

    async def _creator_never_came(self, game: Game) -> bool:
        """Whoever made the offer may have left before it was accepted, and has then seen no card."""
        creator, started_at = game.player_ids[game.creator], game.started_at or 0
        if game.computer_color is not None or await self._players.sockets.was_online_since(
            creator, started_at
        ):
            return False
        log = await self._games.log(game)
        return not any(entry.kind == "action" and entry.seat == game.creator for entry in log)

    async def _end_stalled(self, game: Game) -> None:
        excused = game.creator if await self._creator_never_came(game) else None
        for as_loss in (False, True):
            # The abort is refused past the limit; once it is made, the loss changes nothing.
            with suppress(Refusal):
                await self._games.change(
                    game.id, partial(aborts.end_stalled, as_loss=as_loss, excused=excused)
                )


def _result_to_count(before: Game | None, after: Game | None) -> str | None:
    result = Result.of(after) if after and after.rated and not (before and before.result) else None
    return result and msgspec.json.encode(result).decode()
