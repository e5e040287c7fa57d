"""The winning chances of finished games: made on request, one turn at a time, and kept."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NoReturn, NotRequired, TypedDict

import msgspec

from app.computer.analysis import Point, play_in, review_start, review_turn, turning_points
from app.errors import Unavailable
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.rules import State
from app.store.store import Store

from . import queries
from .workers import Workers

logger = logging.getLogger(__name__)

MAX_ANALYSES = 1000
# More than any turn has.
_ACTIONS_IN_A_TURN = 100
_SECONDS_AFTER_A_FAILURE = 30
_SECONDS_AFTER_AN_OUTAGE = 1


class AnalysedTurn(TypedDict):
    turn: int
    actions: int
    chance: float
    luck: float
    play: float


class TurningPoint(TypedDict):
    turn: int
    cause: Literal["luck", "play"]
    change: float


class Analysis(TypedDict):
    status: Literal["working", "done"]
    progress: NotRequired[float]
    # How many analyses of the same address come first, if this one has to wait for them.
    ahead: NotRequired[int]
    turns: NotRequired[list[AnalysedTurn]]
    turning_points: NotRequired[list[TurningPoint]]


@dataclass(eq=False)
class _Job:
    game_id: str
    address: str
    state: State
    # The count of steps at which it would end if it were alone. The lowest goes first within an address,
    # so a short game overtakes a long one, but only while the long one is new.
    due: int
    # The latest step that went to its address. The lowest goes first, so addresses take turns.
    last_served: int
    status: Literal["queued", "running", "failed"] = "queued"
    actions: Sequence[str] = ()
    points: list[Point] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.points[-1].actions if self.points else 0


class Analyst:
    def __init__(self, store: Store, games: Games, workers: Workers) -> None:
        self._store, self._games, self._workers = store, games, workers
        # Of several workers, one stays free for live games.
        self._at_once = max(1, workers.count - 1)
        self._jobs: dict[str, _Job] = {}
        self._queued = asyncio.Semaphore(0)
        self._steps = 0

    async def serve(self) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as group:
            for _ in range(self._at_once):
                group.create_task(self._take_steps())

    async def find(self, game_id: str) -> Analysis | None:
        """The analysis, or how far it is. None if nobody has asked for it."""
        return (await self._look_up(game_id))[1]

    async def request(self, game_id: str, address: str, charge: Callable[[], None]) -> Analysis:
        """Like `find`, but starts the analysis if need be. Only then is `charge` called, which may refuse."""
        game, analysis = await self._look_up(game_id)
        if analysis:
            return analysis
        if len(self._jobs) >= MAX_ANALYSES:
            raise Refusal("unavailable", f"{MAX_ANALYSES} analyses wait already", retry_after=10)
        charge()
        due = self._steps + game.state.turn_number
        last_served = max((job.last_served for job in self._jobs_of(address)), default=self._steps - 1)
        job = self._jobs[game_id] = _Job(game_id, address, game.start_state, due, last_served)
        self._queued.release()
        return self._progress_of(job)

    async def _look_up(self, game_id: str) -> tuple[Game, Analysis | None]:
        game = await self._games.get(game_id)
        if game.status != "over":
            raise Refusal("game_running", "the computer gives no advice until the game is over")
        if game.started_at is None:
            raise Refusal("not_started", "the game never started")
        # A job may end or begin during the read.
        job = self._jobs.get(game_id)
        if kept := await self._store.read(queries.analysis_of, game_id):
            return game, Analysis(status="done") | msgspec.json.decode(kept)
        job = self._jobs.get(game_id, job)
        return game, self._progress_of(job) if job else None

    def _progress_of(self, job: _Job) -> Analysis:
        if job.status == "failed":
            raise Refusal("unavailable", "the analysis failed", retry_after=_SECONDS_AFTER_A_FAILURE)
        analysis = Analysis(status="working", progress=round(job.played / (len(job.actions) or 1), 2))
        in_order = sorted(self._jobs_of(job.address), key=lambda each: each.due)
        if job in in_order[self._at_once :]:
            analysis["ahead"] = in_order.index(job)
        return analysis

    def _jobs_of(self, address: str) -> list[_Job]:
        return [job for job in self._jobs.values() if job.address == address and job.status != "failed"]

    async def _take_steps(self) -> NoReturn:
        while True:
            await self._queued.acquire()
            queued = (job for job in self._jobs.values() if job.status == "queued")
            job = min(queued, key=lambda job: (job.last_served, job.due))
            job.status = "running"
            self._steps += 1
            for each in self._jobs_of(job.address):
                each.last_served = self._steps
            try:
                is_finished = await self._step(job)
            except Refusal:
                # The game was deleted.
                is_finished = True
            except Unavailable:
                is_finished = False
                await asyncio.sleep(_SECONDS_AFTER_AN_OUTAGE)
            except Exception:
                logger.exception("The analysis of game %s failed", job.game_id)
                job.status = "failed"
                asyncio.get_running_loop().call_later(_SECONDS_AFTER_A_FAILURE, self._jobs.pop, job.game_id)
                continue
            if is_finished:
                del self._jobs[job.game_id]
            else:
                job.status = "queued"
                self._queued.release()

    async def _step(self, job: _Job) -> bool:
        """Reviews the next turn. Returns True once the analysis is stored, by this process or another."""
        if await self._store.read(queries.analysis_of, job.game_id):
            return True
        if not job.actions:
            job.actions = (await self._games.record(await self._games.get(job.game_id))).actions
        actions = job.actions[job.played :][:_ACTIONS_IN_A_TURN]
        turn = (
            partial(review_turn, job.state, job.played, actions)
            if job.points
            else partial(review_start, job.state, actions)
        )
        if reviewed := await self._workers.run(turn, live=False):
            job.state, point = reviewed
            job.points.append(point)
            return False
        await self._store.write(queries.keep_analysis, job.game_id, _encode(job.points))
        return True


def _encode(points: Sequence[Point]) -> str:
    turns = [
        point._asdict()
        | {"chance": round(point.chance, 3), "luck": round(point.luck, 3), "play": round(play, 3)}
        for point, play in zip(points, play_in(points), strict=True)
    ]
    swings = [swing._asdict() | {"change": round(swing.change, 3)} for swing in turning_points(points)]
    return msgspec.json.encode({"turns": turns, "turning_points": swings}).decode()
