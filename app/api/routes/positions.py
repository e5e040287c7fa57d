"""Checks house rules and a position before a game is made of them."""

from typing import Any, NotRequired, TypedDict

from fastapi import APIRouter, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import LimiterDep
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.api.schemas import Body, HouseRules, rules_of
from app.games.views.wire import StartPosition
from app.rules import (
    InvalidPosition,
    Options,
    from_position,
    new_game,
    options_to_json,
    position_from_text,
    position_text,
    to_position,
)
from app.rules.house_rules import options_text
from app.rules.positions.first_turn import FirstTurnWin, first_turn_win
from app.rules.positions.json_form import check_position
from app.rules.positions.problems import PositionProblem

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
async def check_setup(request: Request, limiter: LimiterDep, body: Setup | None = None) -> Response:
    """Checks house rules and a position, each given as JSON or text, and returns them in both forms.

    Without a position, the usual set-up is returned.
    """
    limiter.spend(limits.POSITION_CHECKS, client_address(request))
    body = body or Setup()
    given = body.options.root if isinstance(body.options, HouseRules) else body.options
    options = rules_of(given or {}, body.edition)
    rules = {"options": options_to_json(options), "options_text": options_text(options)}
    return JsonResponse(rules | _checked(body.position, options))


def _checked(given: dict[str, Any] | str | None, options: Options) -> dict[str, Any]:
    if given is None:
        given = to_position(new_game(options))
    try:
        position, problems = check_position(
            position_from_text(given) if isinstance(given, str) else given, options
        )
    except InvalidPosition as error:
        position, problems = None, error.problems
    answer: dict[str, Any] = {"problems": problems}
    if position:
        answer |= {"position": position, "text": position_text(position)}
    if not problems and (win := first_turn_win(from_position(position, options))):
        answer["first_turn_win"] = win
    return answer
