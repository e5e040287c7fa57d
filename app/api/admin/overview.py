"""Serves what concerns the whole site: the overview, the switches and the audit log."""

from typing import Annotated

from fastapi import Query, Request, Response

from app.api.dependencies import ModerationDep, service
from app.api.openapi import answering
from app.api.responses import JsonResponse
from app.games.model.refusal import Refusal
from app.games.storage.loading import GAME_ID
from app.hosting.health import Health, HealthReport
from app.players.moderation.switches import Switch
from app.players.moderation.wire import SiteStatus

from . import answers
from .access import AbuseDep, AdminDep, SessionDep
from .charts import charts_of
from .rendering import admin_page, wording_for
from .routing import AdminRoutes, Confirmed, Note

routes = AdminRoutes()

AUDIT_PAGE_SIZE = 100
HealthDep = Annotated[Health, service("health")]
AuditId = Annotated[int | None, Query(ge=1, lt=2**63)]


class Switching(Confirmed):
    on: bool
    notice: Note | None = None


@routes.api.get("/overview", responses=answering(answers.Overview))
async def overview(admin: AdminDep) -> Response:
    """Returns figures over all games, and how many people are connected."""
    return JsonResponse(await admin.overview())


@routes.api.get("/health", responses=answering(HealthReport))
async def show_health(health: HealthDep) -> Response:
    """Says whether the server is well. Each part has its `state`, and `ok` unless the host must act."""
    return JsonResponse(await health.report())


@routes.pages.get("")
async def overview_page(request: Request, admin: AdminDep, abuse: AbuseDep, health: HealthDep) -> Response:
    figures = await admin.overview()
    charts = charts_of(figures, wording_for(request))
    return admin_page(
        request,
        "overview",
        figures=figures,
        charts=charts,
        health=await health.report(),
        admins=await abuse.admins(),
    )


@routes.action("/switches/{name}", then="#switches", responses=answering(SiteStatus))
async def set_switch(
    abuse: AbuseDep, moderation: ModerationDep, session: SessionDep, name: Switch, body: Switching
) -> Response:
    """Shows a notice, closes the lobby or stops new games, or undoes that."""
    notice = body.notice or ""
    if name == "notice" and body.on and not notice:
        raise Refusal("invalid_request", "notice: give the text that every page is to show")
    audit = abuse.audit(session.source, f"{name}_{'on' if body.on else 'off'}", notice=notice)
    await moderation.set_switch(name, notice if body.on else None, audit)
    return JsonResponse(moderation.status)


@routes.api.get("/audit", responses=answering(answers.AuditRows))
async def show_audit(
    admin: AdminDep,
    before: AuditId = None,
    game: Annotated[str | None, Query(pattern=f"^{GAME_ID.pattern}$")] = None,
) -> Response:
    """Returns the newest 100 entries of the audit log whose `id` is below `before`."""
    return JsonResponse({"audit": await admin.audit(AUDIT_PAGE_SIZE, before=before, game_id=game)})


@routes.pages.get("/audit")
async def audit_page(request: Request, admin: AdminDep, before: AuditId = None) -> Response:
    audit = await admin.audit(AUDIT_PAGE_SIZE + 1, before=before)
    shown = audit[:AUDIT_PAGE_SIZE]
    older = shown[-1]["id"] if len(audit) > len(shown) else None
    return admin_page(request, "audit", audit=shown, before=before, older=older)
