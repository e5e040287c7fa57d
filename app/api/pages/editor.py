"""Serves the page on which a position is set up."""

from fastapi import APIRouter, Request, Response

from app.api.frontend.house_rules import settings_context
from app.api.frontend.rendering import render
from app.rules import EDITION, KINDS, new_game, to_position
from app.rules.model.geometry import POINTS
from app.rules.model.material import CARDS, MAX_HAND, MAX_MONEY, MAX_TRAITOR_VALUE
from app.rules.model.options import EDITIONS

router = APIRouter(include_in_schema=False)


@router.get("/editor")
async def editor_page(request: Request) -> Response:
    edition = EDITIONS[EDITION]
    context = {
        "setup": to_position(new_game()),
        "kinds": KINDS,
        "cards": CARDS,
        "points": sorted(POINTS),
        "max_money": MAX_MONEY,
        "max_hand": MAX_HAND,
        "max_value": MAX_TRAITOR_VALUE,
        "max_pieces": max(edition.pieces_per_color.values()),
        "copies": edition.copies_per_card,
    }
    settings = settings_context(request, linked=True, from_position=True)
    return render(request, "editor.html", context | settings)
