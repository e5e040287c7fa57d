"""The admin finds and inspects tournaments, and can end or delete one."""

from collections.abc import Callable
from typing import Annotated, Literal, TypedDict

from fastapi import APIRouter, Depends, Query, Request, Response

from app.admin.queries.audit import AuditEntry
from app.api.dependencies import GamesDep
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.api.routes.tournaments import TournamentsDep
from app.competition.tournaments.wire import TournamentSummary, TournamentView
from app.games.model.game import Status

from . import bodies
from .access import SessionDep, current_session
from .api import BEARER
from .rendering import PageRoute, admin_page, go_to

PAGE_SIZE = 50

api = APIRouter(
    prefix="/api/tournaments",
    tags=["admin"],
    responses=REFUSALS,
    dependencies=[Depends(BEARER), Depends(current_session)],
    default_response_class=JsonResponse,
)
router = APIRouter(prefix="/tournaments", route_class=PageRoute, dependencies=[Depends(current_session)])

Intervention = Literal["end", "delete"]


class FoundTournaments(TypedDict):
    tournaments: list[TournamentSummary]
    more: bool


async def _found(
    tournaments: TournamentsDep,
    q: Annotated[
        str, Query(pattern=r"^[^\x00-\x1f]*$", max_length=200, description="Its name or link, or a player")
    ] = "",
    status: Status | Literal[""] = "",
    page: Annotated[int, Query(ge=1, le=100_000)] = 1,
) -> FoundTournaments:
    text = q.strip().rpartition("/t/")[2]
    found = await tournaments.search(text, status, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return {"tournaments": found[:PAGE_SIZE], "more": len(found) > PAGE_SIZE}


Found = Annotated[FoundTournaments, Depends(_found)]


@api.get("", response_model=model_of(FoundTournaments))
async def find_tournaments(found: Found) -> Response:
    return JsonResponse(found)


@api.get("/{tournament_id}", response_model=model_of(TournamentView))
async def inspect_tournament(tournaments: TournamentsDep, tournament_id: str) -> Response:
    return JsonResponse(await tournaments.view(tournament_id))


async def _audit(games: GamesDep, session: SessionDep, tournament_id: str) -> Callable[[str], AuditEntry]:
    return lambda action: AuditEntry(
        games.now().time, session.source, action, None, {"tournament": tournament_id}
    )


Audit = Annotated[Callable[[str], AuditEntry], Depends(_audit)]


@api.post("/{tournament_id}/end")
async def end_any_tournament(
    tournaments: TournamentsDep, audit: Audit, tournament_id: str, body: bodies.Confirmed
) -> dict[str, bool]:
    await tournaments.end_as_admin(tournament_id, audit("end_tournament").write)
    return {"done": True}


@api.post("/{tournament_id}/delete")
async def delete_tournament(
    tournaments: TournamentsDep, audit: Audit, tournament_id: str, body: bodies.Confirmed
) -> dict[str, bool]:
    """Its games stay."""
    await tournaments.delete(tournament_id, audit("delete_tournament").write)
    return {"done": True}


@router.get("")
async def list_page(request: Request, found: Found, q: str = "", status: str = "", page: int = 1) -> Response:
    return admin_page(request, "tournaments/tournaments", q=q, status=status, page=page, **found)


@router.get("/{tournament_id}")
async def tournament_page(request: Request, tournaments: TournamentsDep, tournament_id: str) -> Response:
    view = await tournaments.view(tournament_id)
    players = {player["id"]: player for player in view["players"]}
    return admin_page(request, "tournaments/tournament", tournament=view, players=players)


@router.get("/{tournament_id}/{intervention}")
async def ask(
    request: Request, tournaments: TournamentsDep, tournament_id: str, intervention: Intervention
) -> Response:
    view = await tournaments.view(tournament_id)
    return admin_page(request, "confirm/tournament", tournament=view, intervention=intervention)


@router.post("/{tournament_id}/{intervention}")
async def carry_out(
    request: Request,
    tournaments: TournamentsDep,
    audit: Audit,
    tournament_id: str,
    intervention: Intervention,
) -> Response:
    act = delete_tournament if intervention == "delete" else end_any_tournament
    await act(tournaments, audit, tournament_id, bodies.Confirmed(confirm=True))
    place = "" if intervention == "delete" else f"/{tournament_id}"
    return go_to(request, f"/tournaments{place}?done={intervention}_tournament")
