"""Serves the computer's analysis of a finished game or a line, and what a player can learn from it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CalculatorDep, GamesDep, LimiterDep, Me, service, turn_to_read_a_log
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.api.schemas import Attempt, Line
from app.games.model.refusal import Refusal
from app.study.review.analysis import Analysis, Analyst
from app.study.review.board import AnalysedLine, follow_line, judge
from app.study.review.progress import Progress, Tracker
from app.study.review.retrying import Retry, graded, try_again

router = APIRouter(tags=["analysis"], responses=REFUSALS)

_OF_A_GAME = "/api/games/{game_id}/analysis"
_DONE_OR_NOT = answering(Analysis) | answering(Analysis, 202, description="Not made yet")


def _answer(analysis: Analysis) -> Response:
    return JsonResponse(analysis, 200 if analysis["status"] == "done" else 202)


@router.post(_OF_A_GAME, responses=_DONE_OR_NOT)
async def request_analysis(game_id: str, request: Request, limiter: LimiterDep) -> Response:
    """Asks for a finished game's winning chances and mistakes. Repeat the request until the status is 200."""
    analyst: Analyst = request.app.state.analyst
    address = client_address(request)
    return _answer(await analyst.request(game_id, address, partial(limiter.spend, limits.ANALYSES, address)))


@router.get(_OF_A_GAME, responses=_DONE_OR_NOT)
async def get_analysis(game_id: str, request: Request) -> Response:
    """Returns a finished game's analysis or its progress, without starting an analysis."""
    analysis = await request.app.state.analyst.find(game_id)
    if analysis is None:
        raise Refusal("not_found", "nobody has asked for this game's analysis; POST asks for it")
    return _answer(analysis)


@router.post(_OF_A_GAME + "/mistakes/{at}/answer", responses=answering(Retry))
async def retry_mistake(
    game_id: str,
    at: int,
    body: Attempt,
    request: Request,
    games: GamesDep,
    limiter: LimiterDep,
    calculator: CalculatorDep,
) -> Response:
    """Plays `actions` in place of a mistake, and returns its player's view. Nothing is stored.

    A complete answer also gets a verdict.
    """
    analyst: Analyst = request.app.state.analyst
    address = client_address(request)
    limiter.spend(limits.EXERCISES, address)
    analysis = await analyst.find(game_id)
    mistakes = analysis.get("mistakes", []) if analysis else []
    mistake = next((each for each in mistakes if each["at"] == at), None)
    if mistake is None:
        raise Refusal("not_found", f"no analysis of this game has a mistake at {at}")
    async with turn_to_read_a_log(request):
        record = await games.record(await games.get(game_id))
    limiter.spend(limits.EXERCISES, address, len(record.actions) // limits.ACTIONS_PER_EXERCISE)

    async def in_worker(call: Callable[[], float]) -> float:
        limiter.spend(limits.VERDICTS, address)
        return await analyst.in_turn(address, call)

    tried = await calculator.run(try_again, record, mistake, body.actions)
    return JsonResponse(await graded(tried, mistake, body.actions, in_worker))


@router.post("/api/analysis", responses=answering(AnalysedLine))
async def analyse_line(
    request: Request, limiter: LimiterDep, calculator: CalculatorDep, body: Line | None = None
) -> Response:
    """Plays `actions`, chance's too, and returns the position with the computer's best ways on.

    Nothing is stored. With `search: false` the computer is not asked, and the answer comes at once.
    """
    body, address = body or Line(), client_address(request)
    limiter.spend(limits.LINES, address, 1 + len(body.actions) // limits.ACTIONS_PER_EXERCISE)
    state, line = await calculator.run(follow_line, body.start(), body.actions, body.since)
    if not body.search:
        return JsonResponse(line)
    limiter.spend(limits.SEARCHES, address)
    analyst: Analyst = request.app.state.analyst
    return JsonResponse({**line, **await analyst.in_turn(address, partial(judge, state))})


@router.get("/api/me/progress", responses=answering(Progress))
async def get_error_rates(tracker: Annotated[Tracker, service("tracker")], me: Me) -> Response:
    """Returns your error per turn in your latest games, and your commonest kind of mistake."""
    return JsonResponse(await tracker.progress_of(me.id))
