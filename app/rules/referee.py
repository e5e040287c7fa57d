"""Implements the referee's protocol, which answers each JSON request with one JSON object."""

import json
from typing import Any

from .engine.refusals import IllegalAction
from .house_rules import InvalidOptions, read_options
from .model.material import ACTOR_NAMES
from .model.options import EDITION, Options
from .positions.json_form import first_state, to_position
from .positions.problems import InvalidPosition
from .steps import replay


class InvalidRequest(ValueError):
    """The line is not a valid request."""


def answer(line: bytes | str) -> dict[str, Any]:
    """Answers one request. A bad request gets a refusal as its answer, so this never raises."""
    try:
        options, position, actions = _read(line)
        state = first_state(options, position)
    except (InvalidRequest, InvalidOptions) as error:
        return refusal("invalid_request", str(error))
    except InvalidPosition as error:
        return refusal("invalid_position", str(error))
    played = 0
    try:
        for step in replay(state, actions):
            state, played = step.after, played + 1
    except IllegalAction as error:
        return refusal("illegal_action", str(error), index=played, reason=error.reason, params=error.params)
    result: dict[str, Any] = {"position": to_position(state)}
    if state.winner is not None:
        result["winner"] = ACTOR_NAMES[state.winner]
    if state.actor is not None:
        result |= {"actor": ACTOR_NAMES[state.actor], "decision": state.decision}
    return result | {"legal": list(state.legal)}


def refusal(code: str, message: str, **details: object) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **details}}


def _read(line: bytes | str) -> tuple[Options, object, list[str]]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InvalidRequest(f"not JSON: {error}") from None
    if not isinstance(request, dict):
        raise InvalidRequest("a request is a JSON object")
    if unknown := set(request) - {"rules", "options", "position", "actions"}:
        raise InvalidRequest(
            f"unknown key {min(unknown)[:40]!r}; there are rules, options, position, actions"
        )
    position, actions = request.get("position"), request.get("actions", [])
    if not isinstance(position, dict | None):
        raise InvalidRequest("position is an object or null")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise InvalidRequest("actions is a list of strings")
    return read_options(request.get("options", {}), request.get("rules", EDITION)), position, actions
