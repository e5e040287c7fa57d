"""Lets the admin find, inspect, end and delete tournaments."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field

from app.admin.queries.audit import AuditEntry
from app.api.dependencies import GamesDep
from app.api.openapi import answering
from app.api.responses import JsonResponse
from app.api.routes.tournaments import TournamentsDep
from app.competition.tournaments.wire import TournamentView
from app.games.model.game import Status

from .access import SessionDep
from .answers import FoundTournaments
from .rendering import admin_page
from .routing import AdminRoutes, Confirmed, Question

routes = AdminRoutes()

PAGE_SIZE = 50


class TournamentCriteria(BaseModel):
    q: str = Field(
        "", pattern=r"^[^\x00-\x1f]*$", max_length=200, description="Its name or link, or a player"
    )
    status: Status | Literal[""] = ""
    page: int = Field(1, ge=1, le=100_000)


CriteriaQuery = Annotated[TournamentCriteria, Query()]


async def _find(tournaments: TournamentsDep, criteria: TournamentCriteria) -> FoundTournaments:
    text = criteria.q.strip().rpartition("/t/")[2]
    found = await tournaments.search(text, criteria.status, (criteria.page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return {"tournaments": found[:PAGE_SIZE], "more": len(found) > PAGE_SIZE}


@routes.api.get("/tournaments", responses=answering(FoundTournaments))
async def find_tournaments(tournaments: TournamentsDep, criteria: CriteriaQuery) -> Response:
    """Finds tournaments by id, link or a part of the name, or by a player's id or whole name."""
    return JsonResponse(await _find(tournaments, criteria))


@routes.pages.get("/tournaments")
async def tournaments_page(
    request: Request, tournaments: TournamentsDep, criteria: CriteriaQuery
) -> Response:
    found = await _find(tournaments, criteria)
    return admin_page(request, "tournaments/tournaments", **criteria.model_dump(), **found)


@routes.api.get("/tournaments/{tournament_id}", responses=answering(TournamentView))
async def inspect_tournament(tournaments: TournamentsDep, tournament_id: str) -> Response:
    """Returns a tournament with its rounds and standings."""
    return JsonResponse(await tournaments.view(tournament_id))


@routes.pages.get("/tournaments/{tournament_id}")
async def tournament_page(request: Request, tournaments: TournamentsDep, tournament_id: str) -> Response:
    view = await tournaments.view(tournament_id)
    players = {player["id"]: player for player in view["players"]}
    return admin_page(request, "tournaments/tournament", tournament=view, players=players)


async def _audit(games: GamesDep, session: SessionDep, tournament_id: str) -> Callable[[str], AuditEntry]:
    return lambda action: AuditEntry(
        games.now().time, session.source, action, None, {"tournament": tournament_id}
    )


async def _tournament(tournaments: TournamentsDep, tournament_id: str) -> dict[str, Any]:
    return {"tournament": await tournaments.view(tournament_id)}


Audit = Annotated[Callable[[str], AuditEntry], Depends(_audit)]
_ASK_FIRST = Question("tournament", _tournament)


@routes.action(
    "/tournaments/{tournament_id}/end", _ASK_FIRST, then="/tournaments/{tournament_id}?done=end_tournament"
)
async def end_any_tournament(
    tournaments: TournamentsDep, audit: Audit, tournament_id: str, body: Confirmed
) -> dict[str, bool]:
    """Ends the tournament with its present standings. Running games go on, but no longer count in it."""
    await tournaments.end_as_admin(tournament_id, audit("end_tournament").write)
    return {"done": True}


@routes.action("/tournaments/{tournament_id}/delete", _ASK_FIRST, then="/tournaments?done=delete_tournament")
async def delete_tournament(
    tournaments: TournamentsDep, audit: Audit, tournament_id: str, body: Confirmed
) -> dict[str, bool]:
    """Deletes the tournament for good. Its games stay."""
    await tournaments.delete(tournament_id, audit("delete_tournament").write)
    return {"done": True}
