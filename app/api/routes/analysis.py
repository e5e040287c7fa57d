"""The computer's part of the server: its lifetime, and the routes of the analysis."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import Any, Literal, NotRequired

from fastapi import APIRouter, FastAPI, Request, Response
from typing_extensions import TypedDict

from app.api import limits, response_models
from app.api.addresses import client_address
from app.api.dependencies import LimiterDep
from app.api.responses import JsonResponse
from app.computer.processes import usable_cores
from app.games.model.refusal import Refusal
from app.opponent.analysis import Analyst
from app.opponent.player import Computer
from app.opponent.workers import Workers

router = APIRouter(
    prefix="/api/games/{game_id}/analysis", tags=["analysis"], responses=response_models.REFUSALS
)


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
    turns: NotRequired[list[AnalysedTurn]]
    turning_points: NotRequired[list[TurningPoint]]


_WORKING: dict[int | str, dict[str, Any]] = {202: {"model": Analysis, "description": "Not made yet"}}


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    settings, games = app.state.settings, app.state.games
    # Unless told otherwise, half the cores stay free for the games between people.
    count = settings.computer_workers or max(1, usable_cores() // (2 * settings.workers))
    async with (
        aclosing(Workers(count)) as workers,
        Computer(games, workers, settings.computer_pace).running(),
        Analyst(games, workers).running() as app.state.analyst,
    ):
        yield


def _answer(analysis: dict[str, Any]) -> Response:
    return JsonResponse(analysis, 200 if analysis["status"] == "done" else 202)


@router.post("", response_model=Analysis, responses=_WORKING)
async def request_analysis(game_id: str, request: Request, limiter: LimiterDep) -> Response:
    """Has a finished game's winning chances worked out. Repeat it until the answer is 200."""
    analyst: Analyst = request.app.state.analyst
    analysis = await analyst.find(game_id)
    if analysis is None:
        limiter.spend(limits.ANALYSES, client_address(request))
        analysis = analyst.begin(game_id)
    return _answer(analysis)


@router.get("", response_model=Analysis, responses=_WORKING)
async def get_analysis(game_id: str, request: Request) -> Response:
    """Starts nothing."""
    analysis = await request.app.state.analyst.find(game_id)
    if analysis is None:
        raise Refusal("not_found", "nobody has asked for this game's analysis; POST asks for it")
    return _answer(analysis)
