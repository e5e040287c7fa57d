"""Opting in to Web Push, for one seat or for all of a player's games."""

from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from fastapi import APIRouter, Depends, Request
from pydantic import AfterValidator, BaseModel, Field

from app.api import limits
from app.api.addresses import base_url
from app.api.dependencies import CallerDep, CredentialDep, GamesDep, LimiterDep, MyDevice
from app.api.frontend.naming import player_name
from app.api.openapi import REFUSALS
from app.api.schemas import Body
from app.games.model.game import Game
from app.players.push.notifier import Notifier
from app.players.push.queries import DeviceSubscription, Subscription
from app.players.push.sender import decode_key
from app.words import DEFAULT_LANGUAGE, WORDS, translate

router = APIRouter(tags=["push"], responses=REFUSALS)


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


class PushStatus(BaseModel):
    active: bool


async def _notifier(request: Request) -> Notifier:
    notifier: Notifier = request.app.state.notifier
    return notifier


NotifierDep = Annotated[Notifier, Depends(_notifier)]


def _occasion(game: Game, color: int) -> str:
    if game.status == "waiting":
        return "page.push.paired" if game.fixture else "page.push.challenge"
    if game.result is None:
        return "page.push.decision" if game.idle_warned_at is None else "page.push.idle"
    if game.started_at is None and not game.fixture:
        return "page.push.invitation_ended"
    return "page.push.rematch" if game.rematch and game.rematch.offered_by == 1 - color else "page.push.over"


def compose_message(game: Game, color: int, language: str) -> dict[str, str]:
    name, note = player_name(game, 1 - color, language), game.result.note if game.result else ""
    body = translate(language, _occasion(game, color), name=name, note=note).rstrip(": ")
    return {"game": game.id, "title": translate(language, "app.name"), "body": body, "language": language}


def _destination(request: Request, body: Subscribing) -> tuple[str, str]:
    """The language of its messages, and the contact for its push service."""
    return body.language if body.language in WORDS else DEFAULT_LANGUAGE, base_url(request)


@router.get("/api/push/key")
async def get_push_key(notifier: NotifierDep) -> PublicKey:
    """The `applicationServerKey` to subscribe with."""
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
    """Sends this device a message whenever the game waits for this seat, and when it ends."""
    credential = caller.credential
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, credential)
    game = await games.get(game_id)
    color = game.player_color(credential)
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
    body: Device,
    notifier: NotifierDep,
    games: GamesDep,
    limiter: LimiterDep,
    credential: CredentialDep,
) -> None:
    limiter.spend_for_seat(limits.SUBSCRIPTIONS, game_id, credential)
    color = (await games.get(game_id)).player_color(credential)
    await notifier.unsubscribe(game_id, color, body.endpoint)


@router.post("/api/games/{game_id}/push/status")
async def get_push_status(
    game_id: str, body: Device, notifier: NotifierDep, games: GamesDep, credential: CredentialDep
) -> PushStatus:
    """Whether this seat's messages go to the device. A POST, to keep its endpoint out of URLs."""
    game = await games.get(game_id)
    return PushStatus(active=await notifier.is_subscribed(game, game.player_color(credential), body.endpoint))


@router.post("/api/me/push", status_code=204)
async def start_my_push(
    body: Subscribing, request: Request, notifier: NotifierDep, limiter: LimiterDep, device: MyDevice
) -> None:
    """For all the player's games, challenges and rematch offers."""
    limiter.spend(limits.SUBSCRIPTIONS, device.id)
    keys = body.keys.p256dh, body.keys.auth
    await notifier.subscribe_device(
        DeviceSubscription(device.id, body.endpoint, *keys, *_destination(request, body))
    )


@router.post("/api/me/push/stop", status_code=204)
async def stop_my_push(_: Device, notifier: NotifierDep, limiter: LimiterDep, device: MyDevice) -> None:
    limiter.spend(limits.SUBSCRIPTIONS, device.id)
    await notifier.unsubscribe_device(device)


@router.post("/api/me/push/status")
async def get_my_push_status(body: Device, notifier: NotifierDep, device: MyDevice) -> PushStatus:
    return PushStatus(active=await notifier.is_device_subscribed(device, body.endpoint))
