"""What routes take from a request."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.games.model.game import hash_token
from app.games.model.refusal import Refusal
from app.games.service import Games

from .limits import Limiter

_bearer = HTTPBearer(
    auto_error=False, scheme_name="seat", description="A seat's token. Spectators have none."
)


async def _games(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


async def _limiter(request: Request) -> Limiter:
    limiter: Limiter = request.app.state.limiter
    return limiter


async def _token_hash(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str | None:
    if bearer:
        return hash_token(bearer.credentials)
    # A browser adds Basic credentials by itself behind a proxy that asks for a password.
    header = request.headers.get("authorization")
    if header is not None and not header.lower().startswith("basic "):
        raise Refusal("bad_token", "send the seat's token as Authorization: Bearer TOKEN")
    return None


GamesDep = Annotated[Games, Depends(_games)]
LimiterDep = Annotated[Limiter, Depends(_limiter)]
# None for a spectator.
TokenHash = Annotated[str | None, Depends(_token_hash)]
