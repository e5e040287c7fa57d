"""The rules page and the guided first game."""

from typing import Annotated, Final

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.api.openapi import model_of
from app.api.pages.rendering import render
from app.api.pages.site import TABLE_STYLES
from app.api.responses import JsonResponse
from app.rules.unstable import EDITIONS, FIRST_OPTIONS, NO_HOUSE_RULES, material
from app.teaching.diagrams import DIAGRAMS
from app.teaching.tutorial import LESSONS, GuidedProgress, progress_after

router = APIRouter()

_RULES_PAGE: Final = {
    "diagrams": DIAGRAMS,
    "prices": NO_HOUSE_RULES.prices._asdict(),
    "drop_ranks": material.DROP_RANKS,
    "pieces_per_color": EDITIONS[NO_HOUSE_RULES.edition].pieces_per_color,
    "die_faces": material.DIE_FACES,
    "cards": material.CARDS,
    "house_rules": FIRST_OPTIONS,
}


class TutorialRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    actions: list[Annotated[str, Field(max_length=16)]] = Field(default=[], max_length=len(LESSONS))


@router.api_route("/rules", methods=["GET", "HEAD"], include_in_schema=False)
async def rules_page(request: Request) -> Response:
    return render(request, "rules.html", _RULES_PAGE)


@router.api_route("/learn", methods=["GET", "HEAD"], include_in_schema=False)
async def learn_page(request: Request) -> Response:
    return render(request, "learn.html", {"table_styles": TABLE_STYLES})


@router.post("/api/tutorial", tags=["teaching"], response_model=model_of(GuidedProgress))
async def tutorial(body: TutorialRequest) -> Response:
    """The guided game after the learner's `actions`. Nothing is stored."""
    return JsonResponse(progress_after(body.actions))
