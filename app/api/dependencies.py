"""Gives routes the services, and tells them who is calling."""

from contextlib import AbstractAsyncContextManager
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPBearer

from app.api.calculator import Calculator
from app.competition.lobby.service import Lobby
from app.games.model.game import Credential
from app.games.service import Games
from app.players.identity.model import Caller, Device, Player, no_key
from app.players.identity.service import Players
from app.players.moderation.service import Moderation

from .limits import LONG_TURN_SECONDS, Limiter, Throttle
from .proofs import header_proof, identify, only_reads

# These two only describe the header in OpenAPI.
_SEAT = Depends(
    HTTPBearer(auto_error=False, scheme_name="seat", description="A seat's token. Spectators have none.")
)
_KEY = Depends(
    APIKeyHeader(name="Authorization", auto_error=False, scheme_name="player", description="`Player KEY`")
)


def service(name: str) -> Any:
    """Makes a dependency that gives a route the service of this name in `app.state`."""

    async def find(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(find)


GamesDep = Annotated[Games, service("games")]
PlayersDep = Annotated[Players, service("players")]
ModerationDep = Annotated[Moderation, service("moderation")]
LobbyDep = Annotated[Lobby, service("lobby")]
LimiterDep = Annotated[Limiter, service("limiter")]
CalculatorDep = Annotated[Calculator, service("calculator")]


def turn_to_read_a_log(request: Request) -> AbstractAsyncContextManager[None]:
    """Lets one request at a time read a game's whole log, since several would hold up the games."""
    throttle: Throttle = request.app.state.log_throttle
    return throttle.holding(LONG_TURN_SECONDS)


async def _caller(request: Request, _seat: Annotated[object, _SEAT], _key: Annotated[object, _KEY]) -> Caller:
    return await identify(request, header_proof(request), or_spectator=only_reads(request))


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
    moderation: ModerationDep, player_id: str, caller: Annotated[Caller, Depends(_caller)]
) -> Player:
    return await moderation.shown_player(player_id, caller.player)


# These two admit anyone, so the caller may have neither a player nor a credential.
CallerDep = Annotated[Caller, Depends(_caller)]
CredentialDep = Annotated[Credential | None, Depends(_credential)]
# These two refuse a request without a key.
MyDevice = Annotated[Device, Depends(_device)]
Me = Annotated[Player, Depends(_player)]
# This is the player whom the path names, if the caller may see them.
ShownPlayer = Annotated[Player, Depends(_shown_player)]
