"""Lists the puzzles, and judges answers to them."""

from fastapi import APIRouter, Request, Response

from app.api import limits, schemas
from app.api.addresses import client_address
from app.api.dependencies import GamesDep, LimiterDep
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.study.puzzles.collection import puzzle_with
from app.study.puzzles.solving import PuzzleList, PuzzleProgress, progress_in, puzzle_list

router = APIRouter(tags=["puzzles"], responses=REFUSALS)


@router.get("/api/puzzles", response_model=model_of(PuzzleList))
async def list_puzzles(games: GamesDep) -> Response:
    """Lists all puzzles, and names today's. Solutions, themes and difficulties are model-labelled."""
    return JsonResponse(puzzle_list(games.now().time))


@router.post("/api/puzzles/{puzzle_id}", response_model=model_of(PuzzleProgress))
async def answer_puzzle(
    request: Request, limiter: LimiterDep, puzzle_id: str, body: schemas.Attempt
) -> Response:
    """Plays the solver's `actions`, and says whether they solve the puzzle. Nothing is stored."""
    limiter.spend(limits.EXERCISES, client_address(request))
    return JsonResponse(progress_in(puzzle_with(puzzle_id), body.actions))
