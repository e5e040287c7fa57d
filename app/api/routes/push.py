"""Opting in to Web Push, per seat and device."""

from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field

from app.api import limits, response_models
from app.api.addresses import base_url
from app.api.dependencies import GamesDep, LimiterDep, TokenHash
from app.api.pages.naming import player_name
from app.api.pages.words import DEFAULT_LANGUAGE, WORDS, translate
from app.api.schemas import Body
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.push import queries as stored
from app.push.sender import decode_key, service_of

router = APIRouter(tags=["push"], responses=response_models.REFUSALS)

# Push services want a contact, and Apple's refuses a plain-HTTP address.
_NO_CONTACT = "mailto:nobody@example.org"


def _point_on_curve(key: str) -> str:
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode_key(key))
    return key


class Keys(Body):
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$"), AfterValidator(_point_on_curve)]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class Device(Body):
    endpoint: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2000)]


class Subscribing(Device):
    """`endpoint` and `keys` as the browser's PushSubscription gives them."""

    keys: Keys
    language: Annotated[str, Field(max_length=35)] = DEFAULT_LANGUAGE


class PublicKey(BaseModel):
    key: str


def compose_message(game: Game, color: int, language: str) -> dict[str, str]:
    key = "page.push.over" if game.status == "over" else "page.push.decision"
    body = translate(language, key, name=player_name(game, 1 - color, language))
    return {"game": game.id, "title": translate(language, "app.name"), "body": body, "language": language}


@router.get("/api/push/key")
async def get_push_key(request: Request) -> PublicKey:
    """The `applicationServerKey` to subscribe with."""
    return PublicKey(key=(await request.app.state.notifier.sender()).public_key)


@router.post("/api/games/{game_id}/push", status_code=204)
async def start_push(
    game_id: str, body: Subscribing, request: Request, games: GamesDep, limiter: LimiterDep, token: TokenHash
) -> None:
    """Sends this device a message whenever the game waits for this seat, and when it ends."""
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, token)
    color = (await games.get(game_id)).player(token)
    if service_of(body.endpoint, request.app.state.settings.push_origins) is None:
        raise Refusal("invalid_request", "endpoint: not the address of a known push service")
    site = base_url(request)
    subscription = stored.Subscription(
        game_id=game_id,
        seat=color,
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        token_hash=token or "",
        language=body.language if body.language in WORDS else DEFAULT_LANGUAGE,
        origin=site if site.startswith("https:") else _NO_CONTACT,
        created_at=games.now().time,
    )
    await request.app.state.notifier.subscribe(subscription)


@router.post("/api/games/{game_id}/push/stop", status_code=204)
async def stop_push(
    game_id: str, body: Device, request: Request, games: GamesDep, limiter: LimiterDep, token: TokenHash
) -> None:
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, token)
    color = (await games.get(game_id)).player(token)
    await request.app.state.notifier.unsubscribe(game_id, color, body.endpoint)
