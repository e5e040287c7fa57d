"""The winning chances of finished games: made on request, a turn at a time behind live turns, and kept."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import msgspec

from app.computer.analysis import Point, play_in, review_turn, turning_points
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.rules import new_game
from app.store.store import Unavailable

from . import queries as stored
from .workers import Workers

logger = logging.getLogger(__name__)

MAX_WAITING_ANALYSES = 20
# More than any turn has.
_ACTIONS_IN_A_TURN = 100
_SECONDS_AFTER_A_FAILURE = 30


class Analyst:
    def __init__(self, games: Games, workers: Workers) -> None:
        self._games, self._workers = games, workers
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # How far each analysis of this process is, from 0 to 1; None for a while after it failed.
        self._progress: dict[str, float | None] = {}
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Analyst"]:
        try:
            yield self
        finally:
            tasks = list(self._tasks.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def find(self, game_id: str) -> dict[str, Any] | None:
        """The analysis, or how far it is. None if nobody has asked for it."""
        game = await self._games.get(game_id)
        if game.status != "over":
            raise Refusal("game_running", "the computer gives no advice until the game is over")
        if game.started_at is None:
            raise Refusal("not_started", "the game never started")
        # Looked at first, since an analysis that ends during the read would be in neither place.
        is_known, progress = game_id in self._progress, self._progress.get(game_id)
        if kept := await self._games.store.read(stored.analysis_of, game_id):
            return {"status": "done", **msgspec.json.decode(kept)}
        if is_known and progress is None:
            raise Refusal("unavailable", "the analysis failed", retry_after=_SECONDS_AFTER_A_FAILURE)
        return {"status": "working", "progress": progress} if is_known else None

    def begin(self, game_id: str) -> dict[str, Any]:
        """For a game that `find` knew no analysis of."""
        if game_id not in self._tasks:
            if len(self._tasks) >= MAX_WAITING_ANALYSES:
                raise Refusal("unavailable", f"{MAX_WAITING_ANALYSES} analyses wait already", retry_after=10)
            self._progress[game_id] = 0.0
            self._tasks[game_id] = asyncio.create_task(self._make(game_id))
        return {"status": "working", "progress": 0.0}

    async def _make(self, game_id: str) -> None:
        try:
            # The game was deleted, or the database is away: the next request starts afresh.
            with suppress(Refusal, Unavailable):
                async with self._one_at_a_time:
                    game = await self._games.get(game_id)
                    points = await self._review(game, (await self._games.record(game)).actions)
                await self._games.store.write(stored.keep_analysis, game_id, _encode(points))
        except Exception:
            logger.exception("The analysis of game %s failed", game_id)
            self._progress[game_id] = None
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
        finally:
            del self._tasks[game_id], self._progress[game_id]

    async def _review(self, game: Game, actions: Sequence[str]) -> list[Point]:
        state, played = new_game(game.state.options), 0
        points = []
        while reviewed := await self._workers.run(
            partial(review_turn, state, played, actions[played : played + _ACTIONS_IN_A_TURN]), live=False
        ):
            state, point = reviewed
            points.append(point)
            played = point.actions
            self._progress[game.id] = round(played / len(actions), 2)
        return points


def _encode(points: Sequence[Point]) -> str:
    turns = [
        point._asdict()
        | {"chance": round(point.chance, 3), "luck": round(point.luck, 3), "play": round(play, 3)}
        for point, play in zip(points, play_in(points), strict=True)
    ]
    swings = [swing._asdict() | {"change": round(swing.change, 3)} for swing in turning_points(points)]
    return msgspec.json.encode({"turns": turns, "turning_points": swings}).decode()
