"""Serves the rules page and the guided first game."""

from functools import partial
from typing import Annotated, Final
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.api.frontend.house_rules import house_rules_in_words, linked_rules
from app.api.frontend.rendering import render
from app.api.frontend.words import language_of
from app.api.openapi import model_of
from app.api.responses import JsonResponse
from app.rules import options_to_json
from app.rules.house_rules import options_text
from app.rules.model import material
from app.rules.model.options import EDITIONS, NO_HOUSE_RULES, OPTIONS
from app.study.teaching.diagrams import DIAGRAMS, start_diagram
from app.study.teaching.tutorial import LESSONS, GuidedProgress, progress_after
from app.words import WORDS, translate_under

router = APIRouter()

# The house rule that overturns a ruling is the one under which the ruling has other words.
_SWITCHES: Final = dict(
    key.removeprefix("rules.ruling.").split("@")
    for key in WORDS["en"]
    if key.startswith("rules.ruling.") and "@" in key
)


class TutorialRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    actions: list[Annotated[str, Field(max_length=16)]] = Field(default=[], max_length=len(LESSONS))


@router.api_route("/rules", methods=["GET", "HEAD"], include_in_schema=False)
async def rules_page(request: Request) -> Response:
    """Shows the rules under the house rules and the edition that the link names."""
    linked, language = linked_rules(request), language_of(request)
    options = linked or NO_HOUSE_RULES
    edition, chosen = EDITIONS[options.edition], options_to_json(options)
    standard = {name: kind.to_json(getattr(edition.standard, name)) for name, kind in OPTIONS.items()}
    context = {
        "t": partial(translate_under, chosen, language, **options._asdict(), copies=edition.copies_per_card),
        "options": options,
        "bad_link": linked is None,
        "rules_query": f"?{urlencode({'rules': options_text(options)})}" if chosen else "",
        "chosen": house_rules_in_words(language, chosen),
        "house_rules": house_rules_in_words(
            language, {name: True if it is False else it for name, it in standard.items()}
        ),
        "switches": _SWITCHES,
        "diagrams": DIAGRAMS | {"start": start_diagram(options)},
        "prices": options.prices._asdict(),
        "drop_ranks": material.DROP_RANKS,
        "pieces_per_color": edition.pieces_per_color,
        "die_faces": material.DIE_FACES,
        "cards": material.CARDS,
    }
    return render(request, "teaching/rules.html", context)


@router.api_route("/learn", methods=["GET", "HEAD"], include_in_schema=False)
async def learn_page(request: Request) -> Response:
    return render(request, "teaching/learn.html")


@router.post("/api/tutorial", tags=["teaching"], response_model=model_of(GuidedProgress))
async def tutorial(body: TutorialRequest) -> Response:
    """Plays the learner's `actions` in the guided game, and names the next lesson. Nothing is stored."""
    return JsonResponse(progress_after(body.actions))
