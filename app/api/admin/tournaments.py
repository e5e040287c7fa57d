"""The admin finds and inspects tournaments, and can end or delete one."""

from typing import Annotated, Literal, TypedDict

from fastapi import APIRouter, Depends, Query, Request, Response

from app.admin.queries.audit import AuditEntry
from app.api.dependencies import GamesDep
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.api.routes.tournaments import TournamentsDep
from app.games.model.game import Status
from app.tournaments.wire import TournamentSummary, TournamentView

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


@api.post("/{tournament_id}/{intervention}")
async def intervene(
    tournaments: TournamentsDep,
    games: GamesDep,
    session: SessionDep,
    tournament_id: str,
    intervention: Intervention,
    body: bodies.Confirmed,
) -> dict[str, bool]:
    """Either way the games that have begun stay."""
    detail = {"tournament": tournament_id}
    entry = AuditEntry(games.now().time, session.source, f"{intervention}_tournament", None, detail)
    await (tournaments.delete if intervention == "delete" else tournaments.end_as_admin)(
        tournament_id, entry.write
    )
    return {"done": True}


@router.get("")
async def list_page(request: Request, found: Found, q: str = "", status: str = "", page: int = 1) -> Response:
    return admin_page(request, "tournaments", q=q, status=status, page=page, **found)


@router.get("/{tournament_id}")
async def tournament_page(request: Request, tournaments: TournamentsDep, tournament_id: str) -> Response:
    view = await tournaments.view(tournament_id)
    players = {player["id"]: player for player in view["players"]}
    return admin_page(request, "tournament", tournament=view, players=players)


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
    games: GamesDep,
    session: SessionDep,
    tournament_id: str,
    intervention: Intervention,
) -> Response:
    await intervene(tournaments, games, session, tournament_id, intervention, bodies.Confirmed(confirm=True))
    place = "" if intervention == "delete" else f"/{tournament_id}"
    return go_to(request, f"/tournaments{place}?done={intervention}_tournament")
