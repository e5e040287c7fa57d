"""The admin's JSON API. The pages call its functions too."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer

from app.admin.exports import EXPORTS
from app.admin.queries.audit import AuditEntry
from app.admin.search import CHOICES, CRITERIA
from app.api.addresses import base_url
from app.api.dependencies import GamesDep
from app.api.openapi import REFUSALS, model_of
from app.api.responses import JsonResponse
from app.api.routes.ratings import RatingsDep
from app.games.history.replay import History
from app.games.storage.loading import GAME_ID
from app.games.transitions.seating import new_token
from app.rules import ACTOR_NAMES

from . import abuse_api, answers, bodies
from .access import SESSION_SECONDS, AdminDep, SessionDep, current_session, log_in

AUDIT_PAGE_SIZE = 100
AuditId = Annotated[int | None, Query(ge=1, lt=2**63)]

BEARER = HTTPBearer(auto_error=False, scheme_name="admin", description="The token of the admin's login.")
# `parse_search` reads them, for the pages and the commands too.
_SEARCH = {
    "parameters": [
        {
            "name": name,
            "in": "query",
            "schema": {"enum": list(CHOICES[name])} if name in CHOICES else {"type": "string"},
        }
        for name in (*CRITERIA, "limit", "after", "before")
    ]
}

router = APIRouter(prefix="/api", tags=["admin"], responses=REFUSALS)
guarded = APIRouter()


@router.post("/login", response_model=model_of(answers.AdminSession))
async def login(request: Request, admin: AdminDep, body: bodies.AdminLogin) -> Response:
    return JsonResponse({"token": await log_in(request, admin, body.password), "expires_in": SESSION_SECONDS})


@guarded.post("/logout")
async def logout(admin: AdminDep, session: SessionDep) -> dict[str, bool]:
    await admin.log_out(session.key)
    return {"logged_out": True}


@guarded.get("/overview", response_model=model_of(answers.Overview))
async def overview(admin: AdminDep) -> Response:
    return JsonResponse(await admin.overview())


@guarded.get("/games", response_model=model_of(answers.FoundGames), openapi_extra=_SEARCH)
async def list_games(request: Request, admin: AdminDep) -> Response:
    page = await admin.find(admin.search(request.query_params))
    optional = {"previous": page.previous, "next": page.next, "partial": page.partial}
    return JsonResponse({"games": page.rows} | {name: value for name, value in optional.items() if value})


@guarded.get("/games.csv", response_class=StreamingResponse, openapi_extra=_SEARCH)
@guarded.get("/games.jsonl", response_class=StreamingResponse, openapi_extra=_SEARCH)
async def export(request: Request, admin: AdminDep) -> Response:
    extension = request.url.path.rpartition(".")[2]
    kind = EXPORTS[extension]
    # Read before the answer begins, so that a refusal still gets its status.
    first = await admin.export(kind, admin.search(request.query_params))

    async def batches() -> AsyncIterator[str]:
        batch = first
        yield kind.head + batch.text
        while batch.rest:
            batch = await admin.export(kind, batch.rest)
            yield batch.text

    headers = {
        "Content-Disposition": f'attachment; filename="games.{extension}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(batches(), media_type=kind.media_type, headers=headers)


@guarded.get("/games/{game_id}", response_model=model_of(answers.InspectedGame))
async def show_game(admin: AdminDep, game_id: str) -> Response:
    return JsonResponse(await admin.details(game_id))


@guarded.get("/games/{game_id}/history", response_model=model_of(History))
async def show_history(admin: AdminDep, game_id: str) -> Response:
    return JsonResponse(await admin.history(game_id))


@guarded.get("/audit", response_model=model_of(answers.AuditRows))
async def show_audit(
    admin: AdminDep,
    before: AuditId = None,
    game: Annotated[str | None, Query(pattern=f"^{GAME_ID.pattern}$")] = None,
) -> Response:
    audit = await admin.audit(AUDIT_PAGE_SIZE, before=before, game_id=game)
    return JsonResponse({"audit": audit})


@guarded.post("/games/{game_id}/reveal")
async def reveal(admin: AdminDep, session: SessionDep, game_id: str, _: bodies.Confirmed) -> dict[str, int]:
    game = await admin.reveal(game_id, session.source)
    return {"version": game.version}


@guarded.post("/games/{game_id}/end")
async def end(admin: AdminDep, session: SessionDep, game_id: str, body: bodies.AdminEnding) -> dict[str, int]:
    return {"version": (await admin.end(game_id, session.source, body.winning_color, body.note)).version}


@guarded.post("/games/{game_id}/seat-link")
async def issue_seat_link(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, body: bodies.NewSeatLink
) -> dict[str, str]:
    color, token = ACTOR_NAMES.index(body.seat), body.token or new_token()
    await admin.reissue_seat(game_id, session.source, color, token)
    return {"url": f"{base_url(request)}/g/{game_id}#seat={token}", "token": token}


@guarded.post("/games/{game_id}/remove-message")
async def remove_message(
    admin: AdminDep, session: SessionDep, game_id: str, body: bodies.MessageRemoval
) -> dict[str, int]:
    await admin.remove_message(game_id, session.source, body.message)
    return {"removed": body.message}


@guarded.post("/games/{game_id}/void")
async def void(
    games: GamesDep, ratings: RatingsDep, session: SessionDep, game_id: str, _: bodies.Confirmed
) -> dict[str, str]:
    """Takes a counted result out of both ratings. The game keeps its result."""
    await ratings.void(game_id, AuditEntry(games.now().time, session.source, "void", game_id, {}).write)
    return {"voided": game_id}


@guarded.post("/games/{game_id}/rename-seat")
async def rename_seat(
    admin: AdminDep, session: SessionDep, game_id: str, body: bodies.NewSeatName
) -> dict[str, str]:
    await admin.rename_seat(game_id, session.source, ACTOR_NAMES.index(body.seat), body.name)
    return {"name": body.name}


@guarded.post("/games/{game_id}/close")
async def close(admin: AdminDep, session: SessionDep, game_id: str, _: bodies.Confirmed) -> dict[str, bool]:
    """To chat and a rematch."""
    await admin.set_closed(game_id, session.source, closed=True)
    return {"closed": True}


@guarded.post("/games/{game_id}/reopen")
async def reopen(admin: AdminDep, session: SessionDep, game_id: str, _: bodies.Confirmed) -> dict[str, bool]:
    await admin.set_closed(game_id, session.source, closed=False)
    return {"closed": False}


@guarded.post("/games/{game_id}/delete")
async def delete(admin: AdminDep, session: SessionDep, game_id: str, _: bodies.Confirmed) -> dict[str, str]:
    await admin.delete(game_id, session.source)
    return {"deleted": game_id}


for routes in (guarded, abuse_api.router):
    router.include_router(
        routes, dependencies=[Depends(BEARER), Depends(current_session)], default_response_class=JsonResponse
    )
