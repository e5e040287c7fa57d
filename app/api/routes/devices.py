"""The JSON API of a player's devices, and of the codes and links that add one."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Depends, Request, Response

from app.api import limits
from app.api.addresses import base_url, client_address
from app.api.dependencies import CallerDep, LimiterDep, Me, MyDevice, PlayersDep
from app.api.openapi import REFUSALS, model_of
from app.api.proofs import cookie_key, header_proof
from app.api.responses import JsonResponse
from app.api.schemas import Body, Token
from app.games.model.refusal import Refusal
from app.games.storage.loading import GAME_ID
from app.players.identity.devices import Devices, Newcomer, new_code
from app.players.identity.labels import label_of
from app.players.identity.wire import DeviceList, PublicPlayer

from .players import KeyedPlayer, NewKey, key_for, keyed

router = APIRouter(tags=["players"], responses=REFUSALS)


class ShownCode(Body):
    code: str


class NewDevice(NewKey, ShownCode):
    merge: bool = False


class NewRecovery(Body):
    code: Token | None = None


class CodeLink(TypedDict):
    code: str
    url: str


class SeatLinkView(TypedDict):
    token: str
    url: str


class EndedLinks(TypedDict):
    ended: str


class RemovedDevice(TypedDict):
    removed: str


async def _devices(request: Request) -> Devices:
    devices: Devices = request.app.state.devices
    return devices


DevicesDep = Annotated[Devices, Depends(_devices)]


def code_link(request: Request, code: str) -> CodeLink:
    """Browsers send no fragment to any server."""
    return {"code": code, "url": f"{base_url(request)}/me#code={code}"}


@router.post("/api/me/codes", status_code=201, response_model=model_of(CodeLink))
async def issue_code(
    request: Request, devices: DevicesDep, limiter: LimiterDep, device: MyDevice
) -> Response:
    """Good for one new device within ten minutes."""
    limiter.spend(limits.LINKS, device.player.id)
    return JsonResponse(code_link(request, await devices.issue_code(device)), 201)


@router.post("/api/me/recovery", status_code=201, response_model=model_of(CodeLink))
async def issue_recovery(
    request: Request, devices: DevicesDep, limiter: LimiterDep, me: Me, body: NewRecovery | None = None
) -> Response:
    """Good for any number of devices, until the next one is made."""
    limiter.spend(limits.LINKS, me.id)
    code = (body and body.code) or new_code()
    await devices.issue_recovery(me, code)
    return JsonResponse(code_link(request, code), 201)


@router.post("/api/codes/check", response_model=model_of(PublicPlayer))
async def check_code(
    request: Request, devices: DevicesDep, players: PlayersDep, limiter: LimiterDep, body: ShownCode
) -> Response:
    """Whose code it is, without using it up. A POST, to keep it out of URLs."""
    limiter.spend(limits.CODE_TRIES, client_address(request))
    return JsonResponse(await players.view(await devices.owner_of(body.code)))


@router.post("/api/me/devices", response_model=model_of(KeyedPlayer))
async def add_device(
    request: Request, devices: DevicesDep, players: PlayersDep, limiter: LimiterDep, body: NewDevice
) -> Response:
    """From now on the key proves the code's player."""
    limiter.spend(limits.CODE_TRIES, client_address(request))
    key, label = await key_for(request, body), label_of(request.headers.get("user-agent", ""))
    player = await devices.add(body.code, Newcomer(key, cookie_key(request), label, body.merge))
    return keyed(request, body, await players.view(player), key, 200)


@router.get("/api/me/devices", response_model=model_of(DeviceList))
async def list_devices(devices: DevicesDep, device: MyDevice) -> Response:
    return JsonResponse(await devices.list_for(device))


@router.delete("/api/me/devices/{device_id}", response_model=model_of(RemovedDevice))
async def remove_device(devices: DevicesDep, limiter: LimiterDep, me: Me, device_id: str) -> Response:
    """One that is gone already gets the same answer."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    if not GAME_ID.fullmatch(device_id):
        raise Refusal("not_found", "you have no device with this id")
    await devices.remove(me, device_id)
    return JsonResponse({"removed": device_id})


@router.post("/api/games/{game_id}/link", response_model=model_of(SeatLinkView))
async def get_seat_link(
    request: Request, devices: DevicesDep, limiter: LimiterDep, device: MyDevice, game_id: str
) -> Response:
    """The private link of the caller's seat in this game. Removing the device that asks ends it."""
    limiter.spend(limits.LINKS, device.player.id)
    key = header_proof(request).key or cookie_key(request)
    assert key
    token = await devices.seat_link(device, key, game_id)
    return JsonResponse({"token": token, "url": f"{base_url(request)}/g/{game_id}#seat={token}"})


@router.delete("/api/games/{game_id}/link", response_model=model_of(EndedLinks))
async def end_seat_links(
    devices: DevicesDep, limiter: LimiterDep, caller: CallerDep, game_id: str
) -> Response:
    """With a key it ends all the player's links to this game. With a link's token it ends that link."""
    limiter.spend_for_seat(limits.LINKS, game_id, caller.credential)
    await devices.end_links(caller, game_id)
    return JsonResponse({"ended": game_id})
