"""Lists the puzzles, judges answers to them, and keeps a player's progress."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from app.api import limits, schemas
from app.api.addresses import client_address
from app.api.dependencies import CalculatorDep, GamesDep, LimiterDep, Me, service
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.rules.coaching.reasons import Kind
from app.study.puzzles.collection import puzzle_with
from app.study.puzzles.progress import Outcome, Progress, SolvedPuzzles
from app.study.puzzles.solving import PuzzleList, PuzzleProgress, progress_in, puzzle_list

router = APIRouter(tags=["puzzles"], responses=REFUSALS)
ProgressDep = Annotated[Progress, service("puzzle_progress")]
# No puzzle is older than this day, which is in 2024.
_FIRST_DAY = 20_000


class NewProgress(schemas.Body):
    outcomes: dict[str, Outcome] = Field(default_factory=dict)
    days: list[Annotated[int, Field(ge=_FIRST_DAY)]] = Field(default_factory=list)


@router.get("/api/puzzles", responses=answering(PuzzleList))
async def list_puzzles(games: GamesDep, calculator: CalculatorDep, kind: Kind | None = None) -> Response:
    """Lists all puzzles, or those on a `kind` of mistake, and names today's.

    Solutions, themes and difficulties are model-labelled.
    """
    listing = partial(puzzle_list, games.now().time, kind)
    return JsonResponse(await calculator.run(listing) if kind else listing())


@router.post("/api/puzzles/{puzzle_id}", responses=answering(PuzzleProgress))
async def answer_puzzle(
    request: Request, limiter: LimiterDep, puzzle_id: str, body: schemas.Attempt
) -> Response:
    """Plays the solver's `actions`, and says whether they solve the puzzle. Nothing is stored."""
    limiter.spend(limits.EXERCISES, client_address(request))
    return JsonResponse(progress_in(puzzle_with(puzzle_id), body.actions))


@router.get("/api/me/puzzles", responses=answering(SolvedPuzzles))
async def get_progress(progress: ProgressDep, me: Me) -> Response:
    """Returns your outcome in each puzzle, and the days on which you have solved the daily one."""
    return JsonResponse(await progress.of(me))


@router.patch("/api/me/puzzles", responses=answering(SolvedPuzzles))
async def add_progress(progress: ProgressDep, limiter: LimiterDep, me: Me, body: NewProgress) -> Response:
    """Adds to your progress, and returns all of it. A solved puzzle stays solved."""
    limiter.spend(limits.PREFERENCES, me.id)
    return JsonResponse(await progress.add(me, {"outcomes": body.outcomes, "days": body.days}))
