"""The home page, and the page that friends share."""

from fastapi import APIRouter, Request, Response

from app.api.pages.assets import FILES
from app.api.pages.rendering import render

router = APIRouter(include_in_schema=False)

_TABLE_STYLES = [
    "css/board.css",
    *sorted((name for name in FILES if name.startswith("css/table")), key=lambda name: name[:-4]),
]


@router.api_route("/g/{game_id}", methods=["GET", "HEAD"])
async def game(request: Request, game_id: str) -> Response:
    return render(request, "game.html", {"game_id": game_id, "table_styles": _TABLE_STYLES})
