"""Serves the JSON API of the lobby."""

from functools import partial
from typing import Annotated, NotRequired, TypedDict

from fastapi import APIRouter, Request, Response

from app.api import limits, schemas
from app.api.addresses import base_url, client_address
from app.api.dependencies import CallerDep, LimiterDep, LobbyDep, Me, service
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.competition.lobby.wire import LobbyView
from app.competition.watching import WatchedGames, Watching
from app.games.model.game import PlayerCredential
from app.rules import commitment_of
from app.rules.model.material import COLOR_NAMES, ColorName

router = APIRouter(tags=["lobby"], responses=REFUSALS)


class Matched(TypedDict):
    id: str
    url: str
    commitment: str
    color: ColorName
    join: NotRequired[bool]


@router.get("/api/lobby", responses=answering(LobbyView))
async def get_lobby(lobby: LobbyDep, caller: CallerDep) -> Response:
    """Lists open invitations, running public games, and the bots that are online.

    A caller with a key is not shown those whom they block, or who block them.
    """
    return JsonResponse(await lobby.view(caller.player.id if caller.player else ""))


@router.get("/api/watch", responses=answering(WatchedGames))
async def list_games_to_watch(
    watching: Annotated[Watching, service("watching")], caller: CallerDep
) -> Response:
    """Lists running public games and those of public tournaments, with their boards."""
    return JsonResponse(await watching.view(caller.player.id if caller.player else ""))


@router.post("/api/lobby/match", responses=answering(Matched))
async def match(
    request: Request, lobby: LobbyDep, limiter: LimiterDep, me: Me, body: schemas.GameSettings | None = None
) -> Response:
    """Finds a fitting invitation, or opens one. If the answer has `join`, the caller must still join it.

    Joining is a request of its own, so that the caller sees the commitment before choosing their entropy.
    """
    limiter.spend(limits.INVITATIONS, me.id)
    body = body or schemas.GameSettings()
    count_new_game = partial(limiter.spend, limits.NEW_GAMES, client_address(request))
    game = await lobby.match(me.seat(body.name, body.entropy, body.token), body.terms(), count_new_game)
    color = game.color_of(PlayerCredential(me.id))
    answer: Matched = {
        "id": game.id,
        "url": f"{base_url(request)}/g/{game.id}",
        "commitment": commitment_of(game.seed),
        "color": COLOR_NAMES[1 - game.creator if color is None else color],
    }
    return JsonResponse(answer | {"join": True} if color is None else answer)
