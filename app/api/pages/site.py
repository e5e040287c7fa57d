"""Serves the home page, the sheet that starts a game, the games to watch, and a game's pages."""

import re
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.api.addresses import base_url, client_address
from app.api.dependencies import GamesDep
from app.api.frontend.house_rules import invitation_context, settings_context
from app.api.frontend.rendering import compress, error_page, render, root_of
from app.api.frontend.words import language_of
from app.api.limits import MAX_NAME_LENGTH
from app.api.pages.pictures import link_preview
from app.api.pages.study import daily_context
from app.api.proofs import identify
from app.api.reach import reach_of
from app.api.statuses import status_of
from app.computer.levels import available_levels
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.views.naming import clock_text, isolated_name, player_name
from app.games.views.view import view_of
from app.players.identity.model import Proof
from app.rules import BLACK, WHITE
from app.words import translate

router = APIRouter(include_in_schema=False)

# A link copied out of a sentence may end in its full stop or bracket.
ID_WITH_PUNCTUATION = re.compile(r"([A-Za-z0-9]+)[^A-Za-z0-9]")


def _headline(game: Game, language: str) -> str:
    if all(game.seats):
        white, black = (player_name(game, color, language) for color in (WHITE, BLACK))
        return translate(language, "page.preview.versus", white=white, black=black)
    if game.result:
        return translate(
            language, "invitation.ended" if game.result.reason == "admin" else "invitation.cancelled"
        )
    host = game.seats[game.creator]
    if host and (host.name or host.bot):
        return translate(language, "page.preview.invites", name=player_name(game, game.creator, language))
    return translate(language, "page.preview.invited")


@router.get("/")
async def home(request: Request, games: GamesDep, rules: str | None = None) -> Response:
    language = language_of(request)
    preview = link_preview(request, "/", translate(language, "home.title"), translate(language, "home.about"))
    settings = settings_context(request, linked=rules is not None)
    context = {"preview": preview, "levels": available_levels(), **daily_context(games.now().time)}
    return render(request, "home/home.html", context | settings)


@router.get("/start-sheet")
async def start_sheet(request: Request) -> Response:
    """Serves the form that starts a game, which every page can open in a dialog."""
    context = settings_context(request, linked=False) | {"levels": available_levels()}
    return compress(request, render(request, "start/sheet.html", context))


@router.get("/watch")
async def watching_page(request: Request) -> Response:
    return render(request, "watching.html")


@router.get("/g/{game_id:path}")
async def game_page(request: Request, game_id: str, games: GamesDep) -> Response:
    if found := ID_WITH_PUNCTUATION.match(game_id):
        query = str(request.query_params)
        return RedirectResponse(f"{root_of(request)}/g/{found[1]}{query and '?' + query}", 302)
    try:
        game = await games.get(game_id)
        caller = await identify(request, Proof(), or_spectator=True)
    except Refusal as refusal:
        return error_page(request, status_of(refusal), "damaged" if refusal.code == "damaged" else "game")
    language, site, settings = language_of(request), base_url(request), request.app.state.settings
    pitch = translate(language, f"page.preview.{game.status if all(game.seats) else 'waiting'}")
    description = f"{pitch} ({clock_text(game, language)})"
    seat = game.viewer_color(caller.credential)
    view = view_of(game, seat)
    context = {
        "game_id": game.id,
        "view": view,
        "server_time": games.server_time(),
        **invitation_context(game, language),
        "clock": clock_text(game, language),
        "host_name": isolated_name(game.seats[game.creator], language),
        "is_invited": bool(game.invited and caller.player and game.invited.player == caller.player.id),
        "invited_name": isolated_name(game.invited, language),
        # The server cannot see a seat that is held by token, but such a host arrives from this site.
        "for_guest": seat is None and f"//{request.url.netloc}/" not in request.headers.get("referer", ""),
        "preview": link_preview(
            request, f"/g/{game.id}", _headline(game, language), description, f"games/{game.id}"
        ),
        "name_limit": MAX_NAME_LENGTH,
        "site": site,
        "reach": reach_of(site),
        "port": settings.port,
        # The browser runs on the server's computer, but uses its address on the home network.
        "on_server": client_address(request) == urlsplit(site).hostname and reach_of(site) == "network",
    }
    page = render(request, "game/finished.html" if game.status == "over" else "game/running.html", context)
    if seat is None:
        return compress(request, page)
    # The page holds the player's hand, so it is neither stored nor compressed.
    page.headers["Cache-Control"] = "no-store"
    return page
