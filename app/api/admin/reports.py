"""Lets the admin work through the players' reports."""

from typing import Annotated, Literal

from fastapi import Path, Query, Request, Response

from app.api.openapi import answering
from app.api.responses import JsonResponse

from . import answers
from .access import AbuseDep, SessionDep
from .rendering import admin_page
from .routing import AdminRoutes, Confirmed

routes = AdminRoutes()

REPORTS_PER_ANSWER = 100
REPORTS_PER_PAGE = 20
ReportId = Annotated[int, Path(ge=1, lt=2**63)]
ReportStatus = Literal["open", "closed"]
AfterReport = Annotated[int | None, Query(ge=1, lt=2**63)]


@routes.api.get("/reports", responses=answering(answers.ReportQueue))
async def list_reports(abuse: AbuseDep, status: ReportStatus = "open", after: AfterReport = None) -> Response:
    """Returns up to 100 reports with their games. Give the answer's `next` as `after` for more."""
    return JsonResponse(await abuse.reports(REPORTS_PER_ANSWER, closed=status == "closed", after=after))


@routes.pages.get("/reports")
async def reports_page(
    request: Request, abuse: AbuseDep, status: ReportStatus = "open", after: AfterReport = None
) -> Response:
    queue = await abuse.reports(REPORTS_PER_PAGE, closed=status == "closed", after=after)
    return admin_page(request, "people/reports", shown=status, queue=queue)


@routes.action("/reports/{report_id}/close", then="/reports?done=close-report")
async def close_report(
    abuse: AbuseDep, session: SessionDep, report_id: ReportId, body: Confirmed
) -> dict[str, bool]:
    """Marks the report as dealt with."""
    await abuse.set_report_closed(report_id, session.source, closed=True)
    return {"closed": True}


@routes.action("/reports/{report_id}/reopen", then="/reports#report-{report_id}")
async def reopen_report(
    abuse: AbuseDep, session: SessionDep, report_id: ReportId, body: Confirmed
) -> dict[str, bool]:
    """Puts the report back among the open ones."""
    await abuse.set_report_closed(report_id, session.source, closed=False)
    return {"closed": False}
