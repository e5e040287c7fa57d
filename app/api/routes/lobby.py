"""The JSON API of the lobby."""

from typing import Annotated, NotRequired, TypedDict

from fastapi import APIRouter, Depends, Request, Response

from app.api import limits, schemas
from app.api.addresses import base_url, client_address
from app.api.dependencies import LimiterDep, Me
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.games.model.game import PlayerCredential
from app.lobby.service import Lobby
from app.lobby.wire import LobbyView
from app.rules import commitment_of
from app.rules.unstable import COLOR_NAMES, ColorName

router = APIRouter(tags=["lobby"], responses=REFUSALS)


async def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


LobbyDep = Annotated[Lobby, Depends(_lobby)]


class Matched(TypedDict):
    id: str
    url: str
    commitment: str
    color: ColorName
    join: NotRequired[bool]


@router.get("/api/lobby", response_model=model_of(LobbyView))
async def get_lobby(lobby: LobbyDep) -> Response:
    """Open invitations, running public games, and the bots that are online."""
    return JsonResponse(await lobby.view())


@router.post("/api/lobby/match", response_model=model_of(Matched))
async def match(
    request: Request, lobby: LobbyDep, limiter: LimiterDep, me: Me, body: schemas.GameSettings | None = None
) -> Response:
    """Finds a fitting invitation, or opens one. With `join`, the caller has yet to take its seat.

    Joining is a step of its own so that the caller sees the commitment before choosing their entropy.
    """
    limiter.spend(limits.NEW_GAMES, client_address(request))
    limiter.spend(limits.INVITATIONS, me.id)
    body = body or schemas.GameSettings()
    game = await lobby.match(me.seat(body.name, body.entropy, body.token), body.terms())
    color = game.color_of(PlayerCredential(me.id))
    answer: Matched = {
        "id": game.id,
        "url": f"{base_url(request)}/g/{game.id}",
        "commitment": commitment_of(game.seed),
        "color": COLOR_NAMES[1 - game.creator if color is None else color],
    }
    return JsonResponse(answer | {"join": True} if color is None else answer)
