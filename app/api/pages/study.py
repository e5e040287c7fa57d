"""Serves the pages for learning: the guided game, puzzles, and the replay of a record."""

from fastapi import APIRouter, Request, Response

from app.api.dependencies import GamesDep
from app.api.frontend.rendering import error_page, render
from app.rules.records import MAX_RECORD_BYTES
from app.study.puzzles.collection import all_puzzles, count_puzzles, day_of, puzzle_of_the_day
from app.study.puzzles.preview import preview_of
from app.study.puzzles.puzzle import DIFFICULTIES

router = APIRouter(include_in_schema=False)


def daily_context(time: int) -> dict[str, object]:
    """Fills puzzles/daily.html, which the home page shows too."""
    return {"daily": preview_of(puzzle_of_the_day(time)), "day": day_of(time)}


@router.get("/learn")
async def learn_page(request: Request) -> Response:
    return render(request, "teaching/learn.html")


@router.get("/puzzles")
async def overview_page(request: Request, games: GamesDep) -> Response:
    context = {"difficulties": DIFFICULTIES, "count": count_puzzles}
    return render(request, "puzzles/overview.html", context | daily_context(games.now().time))


@router.get("/puzzles/{name}")
async def puzzle_page(request: Request, name: str) -> Response:
    """Serves one puzzle. The browser picks the `next` one, since it alone knows what has been solved."""
    if name not in ("next", "daily") and name not in all_puzzles():
        return error_page(request, 404)
    return render(request, "puzzles/puzzle.html")


@router.get("/replay")
async def replay_page(request: Request) -> Response:
    return render(request, "game/replay.html", {"max_bytes": MAX_RECORD_BYTES})
