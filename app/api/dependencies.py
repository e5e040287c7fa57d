"""What routes take from a request."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPBearer

from app.competition.lobby.service import Lobby
from app.games.model.game import Credential
from app.games.service import Games
from app.players.identity.model import Caller, Device, Player, no_key
from app.players.identity.service import Players
from app.players.moderation.service import Moderation

from .limits import Limiter
from .proofs import header_proof, identify

# These two only describe the header in OpenAPI.
_SEAT = Depends(
    HTTPBearer(auto_error=False, scheme_name="seat", description="A seat's token. Spectators have none.")
)
_KEY = Depends(
    APIKeyHeader(name="Authorization", auto_error=False, scheme_name="player", description="`Player KEY`")
)


async def _games(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


async def _players(request: Request) -> Players:
    players: Players = request.app.state.players
    return players


async def _moderation(request: Request) -> Moderation:
    moderation: Moderation = request.app.state.moderation
    return moderation


async def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


async def _limiter(request: Request) -> Limiter:
    limiter: Limiter = request.app.state.limiter
    return limiter


async def _caller(request: Request, _seat: Annotated[object, _SEAT], _key: Annotated[object, _KEY]) -> Caller:
    return await identify(request, header_proof(request), or_spectator=request.method in ("GET", "HEAD"))


async def _credential(caller: Annotated[Caller, Depends(_caller)]) -> Credential | None:
    return caller.credential


async def _device(request: Request, _key: Annotated[object, _KEY]) -> Device:
    caller = await identify(request, header_proof(request))
    if caller.player is None or caller.device is None:
        raise no_key()
    return caller.device


async def _player(device: Annotated[Device, Depends(_device)]) -> Player:
    return device.player


async def _shown_player(
    request: Request, player_id: str, caller: Annotated[Caller, Depends(_caller)]
) -> Player:
    return await (await _moderation(request)).shown_player(player_id, caller.player)


GamesDep = Annotated[Games, Depends(_games)]
PlayersDep = Annotated[Players, Depends(_players)]
ModerationDep = Annotated[Moderation, Depends(_moderation)]
LobbyDep = Annotated[Lobby, Depends(_lobby)]
LimiterDep = Annotated[Limiter, Depends(_limiter)]
# Anyone: its `player` and its `credential` may be None.
CallerDep = Annotated[Caller, Depends(_caller)]
CredentialDep = Annotated[Credential | None, Depends(_credential)]
# The player whom the path names, if the caller may see them.
ShownPlayer = Annotated[Player, Depends(_shown_player)]
# These refuse a request without a key.
MyDevice = Annotated[Device, Depends(_device)]
Me = Annotated[Player, Depends(_player)]
