"""Serves the puzzles and their pages."""

from fastapi import APIRouter, Request, Response

from app.api import limits, schemas
from app.api.addresses import client_address
from app.api.dependencies import GamesDep, LimiterDep
from app.api.frontend.rendering import error_page, render
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.study.puzzles.collection import all_puzzles, count_puzzles, puzzle_of_the_day, puzzle_with
from app.study.puzzles.preview import preview_of
from app.study.puzzles.puzzle import DIFFICULTIES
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


@router.api_route("/puzzles", methods=["GET", "HEAD"], include_in_schema=False)
async def overview_page(request: Request, games: GamesDep) -> Response:
    daily = preview_of(puzzle_of_the_day(games.now().time))
    context = {"daily": daily, "difficulties": DIFFICULTIES, "count": count_puzzles}
    return render(request, "puzzles/overview.html", context)


@router.api_route("/puzzles/{name}", methods=["GET", "HEAD"], include_in_schema=False)
async def puzzle_page(request: Request, name: str) -> Response:
    """Serves one puzzle. The browser picks the `next` one, since it alone knows what has been solved."""
    if name not in ("next", "daily") and name not in all_puzzles():
        return error_page(request, 404)
    return render(request, "puzzles/puzzle.html")
