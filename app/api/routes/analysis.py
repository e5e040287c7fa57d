"""The computer's analysis of a finished game."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import LimiterDep
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.games.model.refusal import Refusal
from app.opponent.analysis import Analysis, Analyst

router = APIRouter(prefix="/api/games/{game_id}/analysis", tags=["analysis"], responses=REFUSALS)

_WORKING: dict[int | str, dict[str, Any]] = {
    202: {"model": model_of(Analysis), "description": "Not made yet"}
}


def _answer(analysis: Analysis) -> Response:
    return JsonResponse(analysis, 200 if analysis["status"] == "done" else 202)


@router.post("", response_model=model_of(Analysis), responses=_WORKING)
async def request_analysis(game_id: str, request: Request, limiter: LimiterDep) -> Response:
    """Has a finished game's winning chances worked out. Repeat it until the answer is 200."""
    analyst: Analyst = request.app.state.analyst
    address = client_address(request)
    return _answer(await analyst.request(game_id, address, partial(limiter.spend, limits.ANALYSES, address)))


@router.get("", response_model=model_of(Analysis), responses=_WORKING)
async def get_analysis(game_id: str, request: Request) -> Response:
    """Starts nothing."""
    analysis = await request.app.state.analyst.find(game_id)
    if analysis is None:
        raise Refusal("not_found", "nobody has asked for this game's analysis; POST asks for it")
    return _answer(analysis)
