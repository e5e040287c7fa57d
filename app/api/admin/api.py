"""The admin's JSON API. The pages call its functions too."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from app.admin.exports import EXPORTS
from app.admin.listing import row_of
from app.admin.search import parse_search
from app.api.addresses import base_url
from app.api.responses import JsonResponse
from app.games.storage.loading import GAME_ID
from app.games.transitions.seating import new_token
from app.rules import ACTOR_NAMES

from . import bodies
from .access import SESSION_SECONDS, AdminDep, SessionDep, current_session, log_in

AUDIT_PAGE_SIZE = 100
AuditId = Annotated[int | None, Query(ge=1, lt=2**63)]

router = APIRouter(prefix="/api")
guarded = APIRouter(dependencies=[Depends(current_session)], default_response_class=JsonResponse)


@router.post("/login")
async def login(request: Request, admin: AdminDep, body: bodies.Login) -> Response:
    return JsonResponse({"token": await log_in(request, admin, body.password), "expires_in": SESSION_SECONDS})


@guarded.post("/logout")
async def logout(admin: AdminDep, session: SessionDep) -> dict[str, bool]:
    await admin.log_out(session.key)
    return {"logged_out": True}


@guarded.get("/overview")
async def overview(admin: AdminDep) -> Response:
    return JsonResponse(await admin.overview())


@guarded.get("/games")
async def list_games(request: Request, admin: AdminDep) -> Response:
    page = await admin.find(parse_search(request.query_params))
    cursors = {name: cursor for name, cursor in (("previous", page.previous), ("next", page.next)) if cursor}
    return JsonResponse({"games": [row_of(game) for game in page.games], **cursors})


@guarded.get("/games.{extension}")
async def export(request: Request, admin: AdminDep, extension: Literal["csv", "jsonl"]) -> Response:
    kind = EXPORTS[extension]
    # Read before the answer begins, so that a refusal still gets its status.
    first = await admin.export(kind, parse_search(request.query_params))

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


@guarded.get("/games/{game_id}")
async def show_game(admin: AdminDep, game_id: str) -> Response:
    return JsonResponse(await admin.details(game_id))


@guarded.get("/games/{game_id}/history")
async def show_history(admin: AdminDep, game_id: str) -> Response:
    return JsonResponse(await admin.history(game_id))


@guarded.get("/audit")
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
async def end(admin: AdminDep, session: SessionDep, game_id: str, body: bodies.Ending) -> dict[str, int]:
    return {"version": (await admin.end(game_id, session.source, body.winning_color, body.note)).version}


@guarded.post("/games/{game_id}/seat-link")
async def issue_seat_link(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, body: bodies.SeatLink
) -> dict[str, str]:
    color, token = ACTOR_NAMES.index(body.seat), body.token or new_token()
    await admin.reissue_seat(game_id, session.source, color, token)
    return {"url": f"{base_url(request)}/g/{game_id}#seat={token}", "token": token}


@guarded.post("/games/{game_id}/remove-message")
async def remove_message(
    admin: AdminDep, session: SessionDep, game_id: str, body: bodies.Removal
) -> dict[str, int]:
    await admin.remove_message(game_id, session.source, body.message)
    return {"removed": body.message}


@guarded.post("/games/{game_id}/delete")
async def delete(admin: AdminDep, session: SessionDep, game_id: str, _: bodies.Confirmed) -> dict[str, str]:
    await admin.delete(game_id, session.source)
    return {"deleted": game_id}


router.include_router(guarded)
