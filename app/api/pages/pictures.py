"""Serves the picture of a game, a moment, a line or a puzzle, and names it in a page's link preview."""

from functools import partial
from typing import Annotated, Final
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response

from app.api import limits
from app.api.addresses import base_url, client_address
from app.api.dependencies import CalculatorDep, GamesDep, turn_to_read_a_log
from app.api.frontend.assets import static_path
from app.api.pictures.drawing import Note, drawing_of, score_of, terms_of
from app.api.pictures.painter import Painter
from app.api.schemas import rules_of, state_at
from app.games.storage.saving import outcome_of
from app.rules import BLACK, WHITE, State
from app.rules.model.material import COLOR_NAMES
from app.study.puzzles.collection import puzzle_with
from app.study.review.board import state_after, state_after_moment

router = APIRouter(include_in_schema=False)

# These parts of a page's address say which position it shows.
_POSITION_PARTS: Final = ("at", "line", "position", "rules", "edition")
_BOTH: Final = (WHITE, BLACK)


def link_preview(
    request: Request, path: str, title: str, description: str, picture: str = ""
) -> dict[str, str]:
    """Fills game/preview.html. `picture` names a route of this file; without it the site's own is used."""
    site, query = base_url(request), request.query_params
    parts = urlencode([(name, query[name]) for name in _POSITION_PARTS if picture and name in query])
    image = f"/pictures/{picture}.png" if picture else static_path("art/preview.png")
    suffix = parts and f"?{parts}"
    return {
        "title": title,
        "description": description,
        "url": site + path + suffix,
        "image": site + image + suffix,
    }


def _actions(line: Annotated[str, Query(max_length=limits.MAX_BODY_BYTES)] = "") -> list[str]:
    return line.split(",") if line else []


Actions = Annotated[list[str], Depends(_actions)]


async def _picture(request: Request, drawing: str, *, may_change: bool = False) -> Response:
    painter: Painter = request.app.state.painter
    charge = partial(request.app.state.limiter.spend, limits.PICTURES, client_address(request))
    caching = "no-cache" if may_change else "public, max-age=86400"
    return Response(
        await painter.paint(drawing, charge), media_type="image/png", headers={"Cache-Control": caching}
    )


def _drawing(state: State) -> str:
    notes = [] if state.winner is None else [score_of(COLOR_NAMES[state.winner])]
    return drawing_of(state, open_hands=_BOTH, notes=notes)


@router.get("/pictures/games/{game_id}.png")
async def game_picture(
    request: Request,
    games: GamesDep,
    calculator: CalculatorDep,
    game_id: str,
    line: Actions,
    at: Annotated[int | None, Query(ge=0, le=10**6)] = None,
) -> Response:
    """Shows an invitation's terms, a running game without any card, or any moment of a finished one."""
    game = await games.get(game_id)
    if game.status != "over" or game.started_at is None:
        side = 1 - game.creator if game.status == "waiting" and not game.seats[1 - game.creator] else WHITE
        return await _picture(
            request, drawing_of(game.state, side=side, notes=terms_of(game)), may_change=True
        )
    if at is None:
        notes = [*([score_of(outcome)] if (outcome := outcome_of(game)) else []), *terms_of(game)]
        return await _picture(request, drawing_of(game.state, open_hands=_BOTH, notes=notes))
    request.app.state.limiter.spend(
        limits.REPLAYS, client_address(request), 1 + game.version // limits.ACTIONS_PER_REPLAY
    )
    async with turn_to_read_a_log(request):
        record = await games.record(game)
    return await _picture(request, _drawing(await calculator.run(state_after_moment, record, at, line)))


@router.get("/pictures/analysis.png")
async def line_picture(
    request: Request,
    calculator: CalculatorDep,
    line: Actions,
    position: str | None = None,
    rules: str = "",
    edition: int | None = None,
) -> Response:
    request.app.state.limiter.spend(
        limits.LINES, client_address(request), 1 + len(line) // limits.ACTIONS_PER_EXERCISE
    )
    start = state_at(rules_of(rules, edition), position)
    return await _picture(request, _drawing(await calculator.run(state_after, start, line)))


@router.get("/pictures/puzzles/{puzzle_id}.png")
async def puzzle_picture(request: Request, puzzle_id: str) -> Response:
    state = puzzle_with(puzzle_id).question.state
    return await _picture(
        request, drawing_of(state, side=state.turn, open_hands=[state.turn], notes=[Note("hint")])
    )
