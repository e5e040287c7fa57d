"""JSON answers."""

from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.responses import JSONResponse


class JsonResponse(JSONResponse):
    """Never cached: an answer depends on the token, and on the moment."""

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content)

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        super().init_headers(
            {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", **(headers or {})}
        )
