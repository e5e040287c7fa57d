"""The admin's JSON API for reports, players and the switches. `api` puts it behind the login."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from app.admin.abuse import AbuseService
from app.admin.search import MAX_TEXT_LENGTH
from app.api.dependencies import ModerationDep, PlayersDep
from app.api.openapi import model_of
from app.api.responses import JsonResponse
from app.api.routes.devices import DevicesDep, code_link
from app.api.routes.moderation import download_of
from app.players.identity.devices import new_code
from app.players.identity.model import Player
from app.players.moderation.switches import Switch
from app.players.moderation.wire import SiteStatus
from app.players.privacy.erasure import Eraser

from . import answers, bodies
from .access import SessionDep

REPORTS_PER_ANSWER = 100

router = APIRouter()


async def _service(request: Request) -> AbuseService:
    service: AbuseService = request.app.state.abuse
    return service


async def _player(players: PlayersDep, player_id: str) -> Player:
    return await players.get(player_id)


AbuseDep = Annotated[AbuseService, Depends(_service)]
PlayerDep = Annotated[Player, Depends(_player)]
ReportId = Annotated[int, Path(ge=1, lt=2**63)]
ReportStatus = Literal["open", "closed"]
AfterReport = Annotated[int | None, Query(ge=1, lt=2**63)]
PlayerText = Annotated[str, Query(max_length=MAX_TEXT_LENGTH, pattern=r"^[^\x00]*$")]


@router.get("/reports", response_model=model_of(answers.ReportQueue))
async def list_reports(abuse: AbuseDep, status: ReportStatus = "open", after: AfterReport = None) -> Response:
    return JsonResponse(await abuse.reports(REPORTS_PER_ANSWER, closed=status == "closed", after=after))


@router.post("/reports/{report_id}/close")
async def close_report(
    abuse: AbuseDep, session: SessionDep, report_id: ReportId, _: bodies.Confirmed
) -> dict[str, bool]:
    await abuse.set_report_closed(report_id, session.source, closed=True)
    return {"closed": True}


@router.post("/reports/{report_id}/reopen")
async def reopen_report(
    abuse: AbuseDep, session: SessionDep, report_id: ReportId, _: bodies.Confirmed
) -> dict[str, bool]:
    await abuse.set_report_closed(report_id, session.source, closed=False)
    return {"closed": False}


@router.get("/players", response_model=model_of(answers.FoundPlayers))
async def list_players(abuse: AbuseDep, q: PlayerText = "", sanctioned: bool = False) -> Response:
    return JsonResponse({"players": await abuse.find_players(q, sanctioned=sanctioned)})


@router.get("/players/{player_id}", response_model=model_of(answers.InspectedPlayer))
async def show_player(abuse: AbuseDep, player: PlayerDep) -> Response:
    return JsonResponse(await abuse.details(player))


@router.get("/players/{player_id}/export")
async def export_player(request: Request, player: PlayerDep) -> Response:
    """The player's own download."""
    return await download_of(request, player)


@router.post("/players/{player_id}/suspend")
async def suspend(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: bodies.NewSanction
) -> dict[str, str]:
    await abuse.impose(player, session.source, "suspension", body.note, body.days)
    return {"suspended": player.id}


@router.post("/players/{player_id}/silence")
async def silence(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: bodies.NewSanction
) -> dict[str, str]:
    await abuse.impose(player, session.source, "silence", body.note, body.days)
    return {"silenced": player.id}


@router.post("/players/{player_id}/rename")
async def rename_player(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: bodies.NewName
) -> dict[str, str]:
    await abuse.rename(player, session.source, body.name)
    return {"name": body.name}


@router.post("/players/{player_id}/lift")
async def lift(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: bodies.Lifting
) -> dict[str, str]:
    await abuse.lift(player, session.source, body.kind)
    return {"lifted": body.kind}


@router.post("/players/{player_id}/remove-messages")
async def remove_messages(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, _: bodies.Confirmed
) -> dict[str, int]:
    return {"games": await abuse.move_messages(player, session.source, restore=False)}


@router.post("/players/{player_id}/restore-messages")
async def restore_messages(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, _: bodies.Confirmed
) -> dict[str, int]:
    return {"games": await abuse.move_messages(player, session.source, restore=True)}


@router.post("/players/{player_id}/remove-invitations")
async def remove_invitations(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: bodies.Reason
) -> dict[str, int]:
    return {"games": await abuse.remove_invitations(player, session.source, body.note)}


@router.post("/players/{player_id}/recovery")
async def issue_recovery_link(
    request: Request,
    abuse: AbuseDep,
    devices: DevicesDep,
    session: SessionDep,
    player: PlayerDep,
    body: bodies.AdminRecovery,
) -> dict[str, str]:
    code = body.code or new_code()
    await devices.issue_for_admin(player, code, abuse.audit(session.source, "recovery", player))
    return {"code": code, "url": code_link(request, code)["url"]}


@router.post("/players/{player_id}/erase")
async def erase_player(
    request: Request, abuse: AbuseDep, session: SessionDep, player: PlayerDep, _: bodies.Confirmed
) -> dict[str, str]:
    eraser: Eraser = request.app.state.eraser
    await eraser.erase(player.id, abuse.audit(session.source, "erase"))
    return {"erased": player.id}


@router.post("/switches/{name}", response_model=model_of(SiteStatus))
async def set_switch(
    abuse: AbuseDep, moderation: ModerationDep, session: SessionDep, name: Switch, body: bodies.Switching
) -> Response:
    notice = body.notice or ""
    audit = abuse.audit(session.source, f"{name}_{'on' if body.on else 'off'}", notice=notice)
    await moderation.set_switch(name, notice if body.on else None, audit)
    return JsonResponse(moderation.status)
