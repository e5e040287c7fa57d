"""Encodes the API's answers as JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.responses import JSONResponse


class JsonResponse(JSONResponse):
    """Forbids caching, because an answer depends on the token and on the moment."""

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        super().init_headers(
            {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", **(headers or {})}
        )
