"""Serves the pages for learning: the guided game, puzzles, the analysis board and a record's replay."""

from fastapi import APIRouter, Request, Response

from app.api.addresses import base_url
from app.api.dependencies import GamesDep
from app.api.frontend.rendering import error_page, render
from app.api.frontend.words import language_of
from app.api.pages.pictures import link_preview
from app.rules.records import MAX_RECORD_BYTES
from app.study.puzzles.collection import all_puzzles, count_puzzles, day_of, puzzle_of_the_day
from app.study.puzzles.preview import preview_of
from app.study.puzzles.puzzle import DIFFICULTIES
from app.words import translate

router = APIRouter(include_in_schema=False)


def daily_context(time: int) -> dict[str, object]:
    """Fills puzzles/daily.html, which the home page shows too."""
    return {"daily": preview_of(puzzle_of_the_day(time)), "day": day_of(time)}


def _shared(request: Request, path: str, picture: str, *keys: str) -> dict[str, object]:
    """Fills a page whose link people pass on. The keys are those of its title and its description."""
    title, about = (translate(language_of(request), key) for key in keys)
    return {"site": base_url(request), "preview": link_preview(request, path, title, about, picture)}


@router.get("/learn")
async def learn_page(request: Request) -> Response:
    return render(request, "teaching/learn.html")


@router.get("/puzzles")
async def overview_page(request: Request, games: GamesDep) -> Response:
    context = {"difficulties": DIFFICULTIES, "count": count_puzzles}
    return render(request, "puzzles/overview.html", context | daily_context(games.now().time))


@router.get("/puzzles/{name}")
async def puzzle_page(request: Request, name: str, games: GamesDep) -> Response:
    """Serves one puzzle. The browser picks the `next` one, since it alone knows what has been solved."""
    if name not in ("next", "daily") and name not in all_puzzles():
        return error_page(request, 404)
    shown = puzzle_of_the_day(games.now().time).id if name == "daily" else name
    picture = "" if name == "next" else f"puzzles/{shown}"
    return render(
        request,
        "puzzles/puzzle.html",
        _shared(request, f"/puzzles/{shown}", picture, "puzzle.title", "puzzle.about"),
    )


@router.get("/analysis")
async def analysis_page(request: Request) -> Response:
    return render(
        request, "game/analysis.html", _shared(request, "/analysis", "analysis", "board.title", "board.about")
    )


@router.get("/replay")
async def replay_page(request: Request) -> Response:
    return render(request, "game/replay.html", {"max_bytes": MAX_RECORD_BYTES, "site": base_url(request)})
