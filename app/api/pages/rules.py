"""Serves the rules: in full, at a glance, and this site's rulings on them."""

from functools import partial
from typing import Final
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.api.frontend.house_rules import house_rules_in_words, linked_rules
from app.api.frontend.rendering import compress, render
from app.api.frontend.words import language_of
from app.rules import options_to_json
from app.rules.house_rules import options_text
from app.rules.model import material
from app.rules.model.options import EDITIONS, NO_HOUSE_RULES, OPTIONS
from app.study.teaching.diagrams import DIAGRAMS, start_diagram
from app.words import WORDS, translate_under

router = APIRouter(include_in_schema=False)

# The house rule that overturns a ruling is the one under which the ruling has other words.
_SWITCHES: Final = dict(
    key.removeprefix("rules.ruling.").split("@")
    for key in WORDS["en"]
    if key.startswith("rules.ruling.") and "@" in key
)


def _render(request: Request, template: str) -> HTMLResponse:
    """Renders a page of the rules under the house rules and the edition that the link names."""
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
    return render(request, template, context)


@router.get("/rules")
async def rules_page(request: Request) -> Response:
    return _render(request, "rules/rules.html")


@router.get("/rules/summary")
async def summary_page(request: Request) -> Response:
    return compress(request, _render(request, "rules/summary.html"))


@router.get("/rules/rulings")
async def rulings_page(request: Request) -> Response:
    return _render(request, "rules/rulings.html")
