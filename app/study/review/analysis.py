"""Analyses finished games on request, one turn at a time, and stores the results."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NoReturn, NotRequired, TypeVar

import msgspec

from app.computer.analysis import Review, review_turn
from app.computer.seat.workers import Workers
from app.errors import Unavailable
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.rules import State
from app.rules.records import Record
from app.store.store import Store

from . import queries
from .report import Report, is_outdated, report_of, turns_of

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_ANALYSES = 1000
MAX_CALLS = 100
MAX_CALLS_PER_ADDRESS = 30
# No turn has this many actions.
_ACTIONS_IN_A_TURN = 100
_SECONDS_AFTER_A_FAILURE = 30
_SECONDS_AFTER_AN_OUTAGE = 1


class Analysis(Report):
    status: Literal["working", "done"]
    progress: NotRequired[float]
    # This many analyses of the same address come first. The field is absent if none does.
    ahead: NotRequired[int]
    # The analysis waits for the compiler, which has done this share of its work.
    getting_ready: NotRequired[float]


@dataclass(eq=False)
class _Job:
    game_id: str
    address: str
    state: State
    # If the job ran alone, it would end at this count of reviewed turns. The lowest goes first within an
    # address, so a short game overtakes a long one, but only while the long one is new.
    due: int
    # The job's address was last served at this count. The lowest goes first, so addresses take turns.
    last_served: int
    status: Literal["queued", "running", "failed"] = "queued"
    record: Record | None = None
    reviews: list[Review] = field(default_factory=list)
    # This many of the record's actions have been reviewed.
    played: int = 0


class Analyst:
    def __init__(self, store: Store, games: Games, workers: Workers) -> None:
        self._store, self._games, self._workers = store, games, workers
        # If there are several workers, one stays free for live games.
        self._at_once = max(1, workers.count - 1)
        self._jobs: dict[str, _Job] = {}
        self._queued = asyncio.Semaphore(0)
        self._reviewed = 0
        self._calls: Counter[str] = Counter()
        self._locks: dict[str, asyncio.Lock] = {}

    @property
    def is_idle(self) -> bool:
        """Says that nobody waits for the computer, in a game or here."""
        is_asked = any(job.status != "failed" for job in self._jobs.values()) or self._calls
        return self._workers.readiness == 1 and not (is_asked or self._workers.backlog)

    async def serve(self) -> None:
        """Works on the requested analyses until it is cancelled."""
        async with asyncio.TaskGroup() as group:
            for _ in range(self._at_once):
                group.create_task(self._work())

    async def find(self, game_id: str) -> Analysis | None:
        """Returns the game's analysis or its progress, or None if nobody has asked for it."""
        return (await self._look_up(game_id))[1]

    async def request(self, game_id: str, address: str, charge: Callable[[], None]) -> Analysis:
        """Returns the game's analysis or its progress, and starts the analysis if there is none.

        `charge` is called only before a start, and may refuse it.
        """
        game, analysis = await self._look_up(game_id)
        if analysis and not (analysis["status"] == "done" and is_outdated(analysis)):
            return analysis
        if job := self._jobs.get(game_id):
            return self._progress_of(job)
        if len(self._jobs) >= MAX_ANALYSES:
            raise Refusal("unavailable", f"{MAX_ANALYSES} analyses wait already", retry_after=10)
        charge()
        due = self._reviewed + game.state.turn_number
        last_served = max((job.last_served for job in self._jobs_of(address)), default=self._reviewed - 1)
        job = self._jobs[game_id] = _Job(game_id, address, game.start_state, due, last_served)
        self._queued.release()
        return self._progress_of(job)

    async def in_turn(self, address: str, call: Callable[[], T]) -> T:
        """Runs a short picklable function beside the analyses. Addresses take turns."""
        self._workers.require_engine()
        if self._calls.total() >= MAX_CALLS or self._calls[address] >= MAX_CALLS_PER_ADDRESS:
            raise Refusal("unavailable", "too many questions wait for the computer", retry_after=2)
        self._calls[address] += 1
        try:
            async with self._locks.setdefault(address, asyncio.Lock()):
                return await self._workers.run(call, live=False)
        finally:
            self._calls[address] -= 1
            if not self._calls[address]:
                del self._calls[address], self._locks[address]

    async def _kept(self, game_id: str) -> Analysis | None:
        kept = await self._store.read(queries.analysis_of, game_id)
        analysis: Analysis | None = Analysis(status="done") | msgspec.json.decode(kept) if kept else None
        return analysis

    async def _look_up(self, game_id: str) -> tuple[Game, Analysis | None]:
        game = await self._games.get(game_id)
        if game.status != "over":
            raise Refusal("game_running", "the computer gives no advice until the game is over")
        if game.started_at is None:
            raise Refusal("not_started", "the game never started")
        # A job may end or begin during the read.
        job = self._jobs.get(game_id)
        if kept := await self._kept(game_id):
            return game, kept
        job = self._jobs.get(game_id, job)
        return game, self._progress_of(job) if job else None

    def _progress_of(self, job: _Job) -> Analysis:
        if job.status == "failed":
            raise Refusal("unavailable", "the analysis failed", retry_after=_SECONDS_AFTER_A_FAILURE)
        total = len(job.record.actions) if job.record else 0
        analysis = Analysis(status="working", progress=round(job.played / (total or 1), 2))
        if (readiness := self._workers.readiness) < 1:
            analysis["getting_ready"] = readiness
        if job.record and job.reviews:
            analysis["turns"] = turns_of(job.record, job.reviews)
        in_order = sorted(self._jobs_of(job.address), key=lambda each: each.due)
        if job in in_order[self._at_once :]:
            analysis["ahead"] = in_order.index(job)
        return analysis

    def _jobs_of(self, address: str) -> list[_Job]:
        return [job for job in self._jobs.values() if job.address == address and job.status != "failed"]

    async def _work(self) -> NoReturn:
        while True:
            await self._queued.acquire()
            queued = (job for job in self._jobs.values() if job.status == "queued")
            job = min(queued, key=lambda job: (job.last_served, job.due))
            job.status = "running"
            self._reviewed += 1
            for each in self._jobs_of(job.address):
                each.last_served = self._reviewed
            try:
                is_finished = await self._review_next_turn(job)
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

    async def _review_next_turn(self, job: _Job) -> bool:
        """Reviews the next turn. Returns True once the analysis is stored, by this process or another."""
        if (kept := await self._kept(job.game_id)) and not is_outdated(kept):
            return True
        job.record = job.record or await self._games.record(await self._games.get(job.game_id))
        actions = job.record.actions[job.played :][:_ACTIONS_IN_A_TURN]
        if actions or not job.reviews:
            number = job.state.turn_number if job.reviews else 0
            turn = partial(review_turn, job.state, number, job.played, actions)
            job.state, review = await self._workers.run(turn, live=False)
            job.reviews.append(review)
            job.played = review.point.actions if review.point else len(job.record.actions)
            return False
        report = msgspec.json.encode(report_of(job.record, job.reviews)).decode()
        await self._store.write(queries.keep_analysis, job.game_id, report)
        return True
