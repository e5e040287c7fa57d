"""Serves a player's own page and their public profile."""

from fastapi import APIRouter, Request, Response

from app.api.addresses import base_url
from app.api.dependencies import CallerDep, PlayersDep, ShownPlayer
from app.api.frontend.rendering import render
from app.api.limits import MAX_NAME_LENGTH
from app.api.reach import reach_of

router = APIRouter(include_in_schema=False)


@router.get("/me")
async def own_page(request: Request, players: PlayersDep, caller: CallerDep) -> Response:
    site, me = base_url(request), caller.player
    context = {
        "player": me and await players.view(me),
        "results": me and await players.results(me, None),
        "is_admin": me and await request.app.state.moderation.is_admin(me),
        "backup_days": me and await request.app.state.backups.days_holding_the_erased(),
        "name_limit": MAX_NAME_LENGTH,
        "site": site,
        "reach": reach_of(site),
    }
    return render(request, "players/me.html", context)


@router.get("/p/{player_id}")
async def profile_page(
    request: Request, players: PlayersDep, caller: CallerDep, player: ShownPlayer
) -> Response:
    context = {
        "player": await players.view(player),
        "results": await players.results(player, caller.player),
        "is_own": caller.player == player,
    }
    return render(request, "players/player.html", context)
