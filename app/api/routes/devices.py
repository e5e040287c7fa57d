"""Serves a player's devices, the codes that add one, and the links that lend a seat."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Request, Response
from pydantic import Field

from app.api import limits
from app.api.addresses import base_url, client_address
from app.api.dependencies import CallerDep, LimiterDep, Me, MyDevice, PlayersDep, service
from app.api.openapi import REFUSALS, answering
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
DevicesDep = Annotated[Devices, service("devices")]


class ShownCode(Body):
    code: Annotated[str, Field(description="A ten-minute code, a recovery code, or one from the admin")]


class NewDevice(NewKey, ShownCode):
    merge: Annotated[bool, Field(description="Merges this device's player into the code's")] = False


class NewRecovery(Body):
    code: Annotated[Token | None, Field(description="A random code of your own, so that you can retry")] = (
        None
    )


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


def code_link(request: Request, code: str) -> CodeLink:
    """Puts the code in the link's fragment, which browsers send to no server."""
    return {"code": code, "url": f"{base_url(request)}/me#code={code}"}


@router.post("/api/me/codes", status_code=201, responses=answering(CodeLink, 201))
async def issue_code(
    request: Request, devices: DevicesDep, limiter: LimiterDep, device: MyDevice
) -> Response:
    """Makes a code that adds one device to your player within ten minutes."""
    limiter.spend(limits.LINKS, device.player.id)
    return JsonResponse(code_link(request, await devices.issue_code(device)), 201)


@router.post("/api/me/recovery", status_code=201, responses=answering(CodeLink, 201))
async def issue_recovery(
    request: Request, devices: DevicesDep, limiter: LimiterDep, me: Me, body: NewRecovery | None = None
) -> Response:
    """Makes a recovery code. It adds any number of devices, until you make the next such code."""
    limiter.spend(limits.LINKS, me.id)
    code = (body and body.code) or new_code()
    await devices.issue_recovery(me, code)
    return JsonResponse(code_link(request, code), 201)


@router.post("/api/codes/check", responses=answering(PublicPlayer))
async def check_code(
    request: Request, devices: DevicesDep, players: PlayersDep, limiter: LimiterDep, body: ShownCode
) -> Response:
    """Returns a code's player without using the code up. This is a POST to keep the code out of URLs."""
    limiter.spend(limits.CODE_TRIES, client_address(request))
    return JsonResponse(await players.view(await devices.owner_of(body.code)))


@router.post("/api/me/devices", responses=answering(KeyedPlayer))
async def add_device(
    request: Request, devices: DevicesDep, players: PlayersDep, limiter: LimiterDep, body: NewDevice
) -> Response:
    """Adds a device to the code's player. From then on the device's key proves that player."""
    limiter.spend(limits.CODE_TRIES, client_address(request))
    key, label = await key_for(request, body), label_of(request.headers.get("user-agent", ""))
    player = await devices.add(body.code, Newcomer(key, cookie_key(request), label, body.merge))
    return keyed(request, body, await players.view(player), key, 200)


@router.get("/api/me/devices", responses=answering(DeviceList))
async def list_devices(devices: DevicesDep, device: MyDevice) -> Response:
    """Lists your devices, with the one that asks marked `current`.

    `recovery_at` is when you made your recovery code, `admin_links` are the codes that the admin made for
    you, and `linked_games` are the games that a link from one of your devices opens.
    """
    return JsonResponse(await devices.list_for(device))


@router.delete("/api/me/devices/{device_id}", responses=answering(RemovedDevice))
async def remove_device(devices: DevicesDep, limiter: LimiterDep, me: Me, device_id: str) -> Response:
    """Removes a device, with its key, codes and links. A repeat gets the same answer."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    if not GAME_ID.fullmatch(device_id):
        raise Refusal("not_found", "you have no device with this id")
    await devices.remove(me, device_id)
    return JsonResponse({"removed": device_id})


@router.post("/api/games/{game_id}/link", responses=answering(SeatLinkView))
async def get_seat_link(
    request: Request, devices: DevicesDep, limiter: LimiterDep, device: MyDevice, game_id: str
) -> Response:
    """Returns a private link to your seat in this game. Removing the device that asks ends the link."""
    limiter.spend(limits.LINKS, device.player.id)
    key = header_proof(request).key or cookie_key(request)
    assert key
    token = await devices.seat_link(device, key, game_id)
    return JsonResponse({"token": token, "url": f"{base_url(request)}/g/{game_id}#seat={token}"})


@router.delete("/api/games/{game_id}/link", responses=answering(EndedLinks))
async def end_seat_links(
    devices: DevicesDep, limiter: LimiterDep, caller: CallerDep, game_id: str
) -> Response:
    """Ends all your links to this game if you send your key, or one link if you send that link's token."""
    limiter.spend_for_seat(limits.LINKS, game_id, caller.credential)
    await devices.end_links(caller, game_id)
    return JsonResponse({"ended": game_id})
