"""The admin's JSON API. The pages call its measures too."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from app.admin import moderation
from app.admin.exports import EXPORTS
from app.admin.inspection import read_dossier, read_history
from app.admin.listing import read_page, row_of
from app.admin.overview import read_overview
from app.admin.queries.audit import latest_deeds
from app.admin.queries.sessions import close_session
from app.admin.search import parse_search
from app.api.addresses import base_url
from app.api.dependencies import GamesDep
from app.api.responses import JsonResponse
from app.games.live.hub import GAME_ID
from app.games.transitions.seating import new_token
from app.rules import ACTOR_NAMES

from . import bodies
from .access import SESSION_SECONDS, Admin, current_session, log_in

AUDIT_PAGE_SIZE = 100
AuditId = Annotated[int | None, Query(ge=1, lt=2**63)]

router = APIRouter(prefix="/api")
guarded = APIRouter(dependencies=[Depends(current_session)], default_response_class=JsonResponse)


@router.post("/login")
async def login(request: Request, games: GamesDep, body: bodies.Login) -> Response:
    return JsonResponse({"token": await log_in(request, games, body.password), "expires_in": SESSION_SECONDS})


@guarded.post("/logout")
async def logout(games: GamesDep, admin: Admin) -> dict[str, bool]:
    await games.store.write(close_session, admin.key)
    return {"logged_out": True}


@guarded.get("/overview")
async def overview(games: GamesDep) -> Response:
    return JsonResponse(await games.store.read(read_overview, games.timekeeper.reading().time))


@guarded.get("/games")
async def list_games(request: Request, games: GamesDep) -> Response:
    page = await games.store.read(read_page, parse_search(request.query_params))
    cursors = {name: cursor for name, cursor in (("previous", page.previous), ("next", page.next)) if cursor}
    return JsonResponse({"games": [row_of(game) for game in page.games], **cursors})


@guarded.get("/games.{extension}")
async def export(request: Request, games: GamesDep, extension: Literal["csv", "jsonl"]) -> Response:
    kind = EXPORTS[extension]
    # Read before the answer begins, so that a refusal still gets its status.
    first = await games.store.read(kind.read, parse_search(request.query_params))

    async def batches() -> AsyncIterator[str]:
        batch = first
        yield kind.head + batch.text
        while batch.rest:
            batch = await games.store.read(kind.read, batch.rest)
            yield batch.text

    headers = {
        "Content-Disposition": f'attachment; filename="games.{extension}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(batches(), media_type=kind.media_type, headers=headers)


@guarded.get("/games/{game_id}")
async def show_game(games: GamesDep, game_id: str) -> Response:
    return JsonResponse(await games.store.read(read_dossier, game_id))


@guarded.get("/games/{game_id}/history")
async def show_history(games: GamesDep, game_id: str) -> Response:
    return JsonResponse(await games.store.read(read_history, game_id))


@guarded.get("/audit")
async def show_audit(
    games: GamesDep,
    before: AuditId = None,
    game: Annotated[str | None, Query(pattern=f"^{GAME_ID.pattern}$")] = None,
) -> Response:
    deeds = await games.store.read(latest_deeds, AUDIT_PAGE_SIZE, before=before, game_id=game)
    return JsonResponse({"audit": deeds})


@guarded.post("/games/{game_id}/reveal")
async def reveal(games: GamesDep, admin: Admin, game_id: str, _: bodies.Confirmed) -> dict[str, int]:
    game = await games.change(game_id, partial(moderation.reveal, source=admin.source))
    return {"version": game.version}


@guarded.post("/games/{game_id}/end")
async def end(games: GamesDep, admin: Admin, game_id: str, body: bodies.Ending) -> dict[str, int]:
    transition = partial(moderation.end, source=admin.source, winner=body.winning_color, note=body.note)
    return {"version": (await games.change(game_id, transition)).version}


@guarded.post("/games/{game_id}/seat-link")
async def issue_seat_link(
    request: Request, games: GamesDep, admin: Admin, game_id: str, body: bodies.SeatLink
) -> dict[str, str]:
    color, token = ACTOR_NAMES.index(body.seat), body.token or new_token()
    await games.change(
        game_id, partial(moderation.reissue_seat, source=admin.source, color=color, token=token)
    )
    return {"url": f"{base_url(request)}/g/{game_id}#seat={token}", "token": token}


@guarded.post("/games/{game_id}/remove-message")
async def remove_message(games: GamesDep, admin: Admin, game_id: str, body: bodies.Removal) -> dict[str, int]:
    await moderation.remove_message(games, game_id, admin.source, body.message)
    return {"removed": body.message}


@guarded.post("/games/{game_id}/delete")
async def delete(games: GamesDep, admin: Admin, game_id: str, _: bodies.Confirmed) -> dict[str, str]:
    await moderation.delete(games, game_id, admin.source)
    return {"deleted": game_id}


router.include_router(guarded)
