"""Serves the pages for learning: the rules, the guided game, puzzles, and the replay of a record."""

from functools import partial
from typing import Final
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.api.dependencies import GamesDep
from app.api.frontend.house_rules import house_rules_in_words, linked_rules
from app.api.frontend.rendering import error_page, render
from app.api.frontend.words import language_of
from app.rules import options_to_json
from app.rules.house_rules import options_text
from app.rules.model import material
from app.rules.model.options import EDITIONS, NO_HOUSE_RULES, OPTIONS
from app.rules.records import MAX_RECORD_BYTES
from app.study.puzzles.collection import all_puzzles, count_puzzles, puzzle_of_the_day
from app.study.puzzles.preview import preview_of
from app.study.puzzles.puzzle import DIFFICULTIES
from app.study.teaching.diagrams import DIAGRAMS, start_diagram
from app.words import WORDS, translate_under

router = APIRouter(include_in_schema=False)

# The house rule that overturns a ruling is the one under which the ruling has other words.
_SWITCHES: Final = dict(
    key.removeprefix("rules.ruling.").split("@")
    for key in WORDS["en"]
    if key.startswith("rules.ruling.") and "@" in key
)


@router.get("/rules")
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


@router.get("/learn")
async def learn_page(request: Request) -> Response:
    return render(request, "teaching/learn.html")


@router.get("/puzzles")
async def overview_page(request: Request, games: GamesDep) -> Response:
    daily = preview_of(puzzle_of_the_day(games.now().time))
    context = {"daily": daily, "difficulties": DIFFICULTIES, "count": count_puzzles}
    return render(request, "puzzles/overview.html", context)


@router.get("/puzzles/{name}")
async def puzzle_page(request: Request, name: str) -> Response:
    """Serves one puzzle. The browser picks the `next` one, since it alone knows what has been solved."""
    if name not in ("next", "daily") and name not in all_puzzles():
        return error_page(request, 404)
    return render(request, "puzzles/puzzle.html")


@router.get("/replay")
async def replay_page(request: Request) -> Response:
    return render(request, "game/replay.html", {"max_bytes": MAX_RECORD_BYTES})
