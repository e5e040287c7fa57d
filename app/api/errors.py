"""Turns every failure into a refusal, which programs get as JSON and people as a page."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.errors import Unavailable
from app.games.model.refusal import Refusal, unavailable

from .frontend.rendering import error_page
from .responses import JsonResponse
from .statuses import status_of

_JSON_PATHS = ("/api/", "/admin/api/", "/healthz", "/metrics")


def route_path(request: Request) -> str:
    """Returns the request's path without the prefix, whether or not the proxy has taken that off."""
    path, prefix = request.scope["path"], request.app.state.settings.root_path
    return str(path.removeprefix(prefix) if path.startswith(prefix + "/") else path)


def refusal_response(request: Request, refusal: Refusal) -> Response:
    if route_path(request).startswith(_JSON_PATHS):
        response: Response = JsonResponse({"error": refusal.as_json()}, status_of(refusal))
    else:
        response = error_page(request, status_of(refusal))
    if "retry_after" in refusal.details:
        response.headers["Retry-After"] = str(refusal.details["retry_after"])
    if scheme := {"no_seat": "Bearer", "no_key": "Player"}.get(refusal.code):
        response.headers["WWW-Authenticate"] = scheme
    return response


def invalid(problems: Sequence[Mapping[str, Any]]) -> Refusal:
    """Names the first field that is wrong. Its value is left out, as it might be a token."""
    problem = problems[0]
    if problem["type"] == "json_invalid":
        return Refusal("invalid_request", "that is not valid JSON")
    if isinstance(problem.get("input"), bytes):
        return Refusal("invalid_request", "send JSON, with Content-Type: application/json")
    field = ".".join(str(part)[:40] for part in problem["loc"][1:]) or "the request"
    text = f"{field}: {problem['msg'].removeprefix('Value error, ')[:200]}"
    return Refusal("invalid_request", text.encode(errors="replace").decode())


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            return unavailable()
        case RequestValidationError():
            return invalid(error.errors())
        case HTTPException(status_code=404):
            return Refusal("not_found", "there is nothing at this address")
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed", "this address does not take that method")
        case HTTPException(status_code=400):
            return Refusal("invalid_request", "the body is not valid JSON in UTF-8")
        case HTTPException():
            return Refusal("invalid_request", error.detail)
    return Refusal("internal_error", "the server failed; its log has the cause")


async def _handle(request: Request, error: Exception) -> Response:
    response = refusal_response(request, _as_refusal(error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def install(app: FastAPI) -> None:
    for kind in (Refusal, Unavailable, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)
