"""Encodes the API's answers."""

from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from app.games.history.cache import Encoded

# An answer is never cached, because it depends on the token and on the moment.
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class JsonResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        super().init_headers({**_HEADERS, **(headers or {})})


def encoded_response(request: Request, body: Encoded, media_type: str = "application/json") -> Response:
    """Sends an answer that a helper process has encoded, in the form that the client accepts."""
    headers = _HEADERS | {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(body.gzipped, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return Response(body.plain, headers=headers, media_type=media_type)
