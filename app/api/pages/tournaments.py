"""Serves the page that creates a tournament, and a tournament's live page."""

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.api.frontend.house_rules import first_turn_warning, house_rules_in_words, settings_context
from app.api.frontend.rendering import error_page, json_in_a_page, render, root_of
from app.api.frontend.words import language_of
from app.api.limits import MAX_NAME_LENGTH
from app.api.reach import reach_of
from app.api.routes.tournaments import TournamentsDep
from app.api.statuses import status_of
from app.competition.tournaments.model import MAX_DESCRIPTION_LENGTH, MAX_SWISS_ROUNDS, PAGE
from app.computer.levels import available_levels
from app.games.model.refusal import Refusal
from app.rules import new_game, read_options
from app.words import translate

from .pictures import link_preview
from .site import ID_WITH_PUNCTUATION

router = APIRouter(include_in_schema=False)

_SHOWN = ("id", "name", "description", "starts_at", "system", "time_control", "forfeit_after", "options")


@router.get("/tournaments")
async def new_tournament_page(request: Request) -> Response:
    context = settings_context(request, linked="again" not in request.query_params) | {
        "max_rounds": MAX_SWISS_ROUNDS,
        "description_limit": MAX_DESCRIPTION_LENGTH,
    }
    return render(request, "tournaments/new.html", context)


@router.get("/t/{tournament_id:path}")
async def tournament_page(request: Request, tournaments: TournamentsDep, tournament_id: str) -> Response:
    if found := ID_WITH_PUNCTUATION.match(tournament_id):
        return RedirectResponse(f"{root_of(request)}/{PAGE}{found[1]}", 302)
    try:
        fields = await tournaments.following.encoded_view(tournament_id)
    except Refusal as refusal:
        return error_page(request, status_of(refusal))
    # The long lists stay encoded, as all visitors share them.
    view = msgspec.json.decode(msgspec.json.encode({name: fields[name] for name in _SHOWN if name in fields}))
    language = language_of(request)
    preview = link_preview(
        request,
        f"/{PAGE}{view['id']}",
        view["name"],
        view.get("description", "")[:200] or translate(language, "tournament.pitch"),
    )
    context = {
        "view": view,
        "encoded_view": json_in_a_page(fields),
        "levels": available_levels(),
        "preview": preview,
        "reach": reach_of(preview["url"]),
        "house_rules": house_rules_in_words(language, view["options"]),
        "first_turn_warning": first_turn_warning(new_game(read_options(view["options"])), language),
        "name_limit": MAX_NAME_LENGTH,
    }
    return render(request, "tournaments/live.html", context)
