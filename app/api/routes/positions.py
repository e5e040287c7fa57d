"""Checks house rules and a position before a game is made of them."""

from typing import Any, NotRequired, TypedDict

from fastapi import APIRouter, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CalculatorDep, LimiterDep
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.api.schemas import Body, HouseRules, rules_of
from app.games.views.wire import StartPosition
from app.rules import (
    options_to_json,
)
from app.rules.house_rules import options_text
from app.rules.positions.first_turn import FirstTurnWin
from app.rules.positions.problems import PositionProblem
from app.study.editor import checked_position

router = APIRouter(tags=["positions"], responses=REFUSALS)


class Setup(Body):
    options: HouseRules | str | None = None
    edition: int | None = None
    position: dict[str, Any] | str | None = None


class CheckedSetup(TypedDict):
    options: dict[str, Any]
    options_text: str
    # Both are absent if the position is too malformed to be written.
    position: NotRequired[StartPosition]
    text: NotRequired[str]
    problems: list[PositionProblem]
    first_turn_win: NotRequired[FirstTurnWin]


@router.post("/api/positions/check", responses=answering(CheckedSetup))
async def check_setup(
    request: Request, limiter: LimiterDep, calculator: CalculatorDep, body: Setup | None = None
) -> Response:
    """Checks house rules and a position, each given as JSON or text, and returns them in both forms.

    Without a position, the usual set-up is returned.
    """
    limiter.spend(limits.POSITION_CHECKS, client_address(request))
    body = body or Setup()
    given = body.options.root if isinstance(body.options, HouseRules) else body.options
    options = rules_of(given or {}, body.edition)
    rules = {"options": options_to_json(options), "options_text": options_text(options)}
    return JsonResponse(rules | await calculator.run(checked_position, body.position, options))
