"""Lets a browser subscribe to Web Push, for one seat or for all of a player's games."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field

from app.api import limits
from app.api.addresses import base_url
from app.api.dependencies import CallerDep, CredentialDep, GamesDep, LimiterDep, MyDevice, service
from app.api.openapi import REFUSALS
from app.api.schemas import Body
from app.players.push.endpoints import decode_key
from app.players.push.notifier import Notifier
from app.players.push.queries import DeviceSubscription, Subscription
from app.words import DEFAULT_LANGUAGE, WORDS

router = APIRouter(tags=["push"], responses=REFUSALS)
NotifierDep = Annotated[Notifier, service("notifier")]


def _point_on_curve(key: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode_key(key))
    return key


class Keys(Body):
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$"), AfterValidator(_point_on_curve)]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class PushEndpoint(Body):
    endpoint: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2000)]


class Subscribing(PushEndpoint):
    """Send `endpoint` and `keys` as the browser's PushSubscription gives them."""

    keys: Keys
    language: Annotated[str, Field(max_length=35, description="The language of the messages")] = (
        DEFAULT_LANGUAGE
    )


class PublicKey(BaseModel):
    key: str


class PushStatus(BaseModel):
    active: bool


def _destination(request: Request, body: Subscribing) -> tuple[str, str]:
    """Returns the language of the messages, and the address at which a push service can reach the host."""
    return body.language if body.language in WORDS else DEFAULT_LANGUAGE, base_url(request)


@router.get("/api/push/key")
async def get_push_key(notifier: NotifierDep) -> PublicKey:
    """Returns the `applicationServerKey` that a browser subscribes with."""
    return PublicKey(key=(await notifier.sender()).public_key)


@router.post("/api/games/{game_id}/push", status_code=204)
async def start_push(
    game_id: str,
    body: Subscribing,
    request: Request,
    notifier: NotifierDep,
    games: GamesDep,
    limiter: LimiterDep,
    caller: CallerDep,
) -> None:
    """Sends this endpoint a message whenever the game waits for your seat, and when the game ends."""
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, caller.credential)
    game = await games.get(game_id)
    color = game.player_color(caller.credential)
    language, origin = _destination(request, body)
    subscription = Subscription(
        game_id=game_id,
        seat=color,
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        token_hash=seat.token_hash if (seat := game.seats[color]) else "",
        language=language,
        origin=origin,
        created_at=games.now().time,
        device_id=caller.device.id if caller.device else None,
        by_link=caller.by_link,
    )
    await notifier.subscribe(subscription)


@router.post("/api/games/{game_id}/push/stop", status_code=204)
async def stop_push(
    game_id: str,
    body: PushEndpoint,
    notifier: NotifierDep,
    games: GamesDep,
    limiter: LimiterDep,
    credential: CredentialDep,
) -> None:
    """Stops your seat's messages to this endpoint."""
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, credential)
    color = (await games.get(game_id)).player_color(credential)
    await notifier.unsubscribe(game_id, color, body.endpoint)


@router.post("/api/games/{game_id}/push/status")
async def get_push_status(
    game_id: str, body: PushEndpoint, notifier: NotifierDep, games: GamesDep, credential: CredentialDep
) -> PushStatus:
    """Says whether your seat's messages go to this endpoint. This is a POST to keep that out of URLs."""
    game = await games.get(game_id)
    return PushStatus(active=await notifier.is_subscribed(game, game.player_color(credential), body.endpoint))


@router.post("/api/me/push", status_code=204)
async def start_my_push(
    body: Subscribing, request: Request, notifier: NotifierDep, limiter: LimiterDep, device: MyDevice
) -> None:
    """Sends this device messages about all your games, challenges and rematch offers."""
    limiter.spend(limits.SUBSCRIPTIONS, device.id)
    keys = body.keys.p256dh, body.keys.auth
    await notifier.subscribe_device(
        DeviceSubscription(device.id, body.endpoint, *keys, *_destination(request, body))
    )


@router.post("/api/me/push/stop", status_code=204)
async def stop_my_push(_: PushEndpoint, notifier: NotifierDep, limiter: LimiterDep, device: MyDevice) -> None:
    """Stops the messages that `POST /api/me/push` started on this device."""
    limiter.spend(limits.SUBSCRIPTIONS, device.id)
    await notifier.unsubscribe_device(device)


@router.post("/api/me/push/status")
async def get_my_push_status(body: PushEndpoint, notifier: NotifierDep, device: MyDevice) -> PushStatus:
    """Says whether this device gets messages about all your games at this endpoint."""
    return PushStatus(active=await notifier.is_device_subscribed(device, body.endpoint))
