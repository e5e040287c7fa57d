"""The pages of reports and players, and the forms of the switches. The API's functions carry them out."""

from typing import Literal

from fastapi import APIRouter, Depends, Request, Response

from app.admin.queries.people import MAX_PLAYERS_SEARCHED, PLAYERS_LISTED
from app.api.dependencies import ModerationDep
from app.api.routes.devices import DevicesDep
from app.players.identity.devices import new_code
from app.players.moderation.switches import Switch

from . import abuse_api, bodies
from .abuse_api import AbuseDep, AfterReport, PlayerDep, PlayerText, ReportId, ReportStatus
from .access import AdminDep, Form, SessionDep, current_session
from .bodies import CONFIRMED, from_form
from .rendering import PageRoute, admin_page, go_to, link_page

router = APIRouter(route_class=PageRoute, dependencies=[Depends(current_session)])

_REPORTS_PER_PAGE = 20
Intervention = Literal[
    "silence",
    "suspend",
    "rename",
    "remove-messages",
    "restore-messages",
    "remove-invitations",
    "recovery",
    "erase",
]


@router.get("/reports")
async def list_reports(
    request: Request, abuse: AbuseDep, status: ReportStatus = "open", after: AfterReport = None
) -> Response:
    queue = await abuse.reports(_REPORTS_PER_PAGE, closed=status == "closed", after=after)
    return admin_page(request, "people/reports", shown=status, queue=queue)


@router.post("/reports/{report_id}/close")
async def close_report(
    request: Request, abuse: AbuseDep, session: SessionDep, report_id: ReportId
) -> Response:
    await abuse_api.close_report(abuse, session, report_id, CONFIRMED)
    return go_to(request, "/reports?done=close-report")


@router.post("/reports/{report_id}/reopen")
async def reopen_report(
    request: Request, abuse: AbuseDep, session: SessionDep, report_id: ReportId
) -> Response:
    await abuse_api.reopen_report(abuse, session, report_id, CONFIRMED)
    return go_to(request, f"/reports#report-{report_id}")


@router.get("/players")
async def list_players(
    request: Request, abuse: AbuseDep, q: PlayerText = "", sanctioned: bool = False
) -> Response:
    rows = await abuse.find_players(q, sanctioned=sanctioned)
    bounds = {"listed": PLAYERS_LISTED, "searched": MAX_PLAYERS_SEARCHED}
    return admin_page(request, "people/players", rows=rows, q=q, sanctioned=sanctioned, **bounds)


@router.get("/players/{player_id}")
async def show_player(request: Request, abuse: AbuseDep, admin: AdminDep, player: PlayerDep) -> Response:
    games = await admin.find(admin.search({"player_id": player.id, "limit": "10"}))
    return admin_page(request, "people/player", games=games, **await abuse.details(player))


@router.get("/players/{player_id}/{action}")
async def ask(request: Request, player: PlayerDep, action: Intervention) -> Response:
    # Made now, so that reloading the answer does not end a link that has been sent.
    code = new_code() if action == "recovery" else None
    return admin_page(request, "confirm/player", person=player, action=action, code=code)


@router.post("/players/{player_id}/lift")
async def lift(
    request: Request, abuse: AbuseDep, session: SessionDep, player: PlayerDep, form: Form
) -> Response:
    await abuse_api.lift(abuse, session, player, from_form(bodies.Lifting, form))
    return go_to(request, f"/players/{player.id}?done=lift")


@router.post("/players/{player_id}/{action}")
async def carry_out(
    request: Request,
    abuse: AbuseDep,
    devices: DevicesDep,
    session: SessionDep,
    player: PlayerDep,
    action: Intervention,
    form: Form,
) -> Response:
    match action:
        case "silence":
            await abuse_api.silence(abuse, session, player, from_form(bodies.NewSanction, form))
        case "suspend":
            await abuse_api.suspend(abuse, session, player, from_form(bodies.NewSanction, form))
        case "rename":
            await abuse_api.rename_player(abuse, session, player, from_form(bodies.NewName, form))
        case "remove-messages":
            await abuse_api.remove_messages(abuse, session, player, CONFIRMED)
        case "restore-messages":
            await abuse_api.restore_messages(abuse, session, player, CONFIRMED)
        case "remove-invitations":
            await abuse_api.remove_invitations(abuse, session, player, from_form(bodies.Reason, form))
        case "recovery":
            body = from_form(bodies.AdminRecovery, form)
            link = await abuse_api.issue_recovery_link(request, abuse, devices, session, player, body)
            return link_page(request, "recovery", link["url"], player.name, f"/players/{player.id}")
        case "erase":
            await abuse_api.erase_player(request, abuse, session, player, CONFIRMED)
            return go_to(request, "/players?done=erase")
    return go_to(request, f"/players/{player.id}?done={action}")


@router.post("/switches/{name}")
async def set_switch(
    request: Request,
    abuse: AbuseDep,
    moderation: ModerationDep,
    session: SessionDep,
    name: Switch,
    form: Form,
) -> Response:
    await abuse_api.set_switch(abuse, moderation, session, name, from_form(bodies.Switching, form))
    return go_to(request, "#switches")
