"""The home page, and the page that friends share."""

from fastapi import APIRouter, Request, Response

from app.api.pages.assets import FILES
from app.api.pages.rendering import render

router = APIRouter(include_in_schema=False)

# table.css comes before its parts.
TABLE_STYLES = ["css/board.css", *sorted((name for name in FILES if name.startswith("css/table")), key=lambda name: name.removesuffix(".css"))]


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return render(request, "home.html", {"name_limit": 40, "house_rules": ["unlimited_supply","drop_counts_as_move","optional_drop_on_four"], "preview": dict(title="",description="",url="",image="")})


@router.api_route("/g/{game_id}", methods=["GET", "HEAD"])
async def game(request: Request, game_id: str) -> Response:
    return render(request, "game.html", {"game_id": game_id, "table_styles": TABLE_STYLES})
