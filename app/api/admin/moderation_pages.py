"""Each intervention has a page that asks first, and a form that the API's own function then carries out."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from app.admin.listing import row_of
from app.api.dependencies import GamesDep
from app.api.routes.ratings import RatingsDep
from app.games.model.refusal import Refusal
from app.games.transitions.seating import new_token

from . import api, bodies
from .access import AdminDep, Form, SessionDep, current_session
from .bodies import CONFIRMED, from_form
from .rendering import PageRoute, admin_page, go_to, link_page, wording_for

router = APIRouter(prefix="/games/{game_id}", route_class=PageRoute, dependencies=[Depends(current_session)])


@router.get("/remove-message")
async def ask_to_remove(
    request: Request, games: GamesDep, game_id: str, message: Annotated[int, Query(ge=1)]
) -> Response:
    game = await games.get(game_id)
    for event in await games.events(game, None, message + 1, 1):
        if event["n"] == message and event["type"] == "chat" and "text" in event:
            return admin_page(request, "confirm/remove-message", game=row_of(game), message=event)
    raise Refusal("not_found", "this game has no such chat message, or no longer")


@router.get("/seat-link")
async def ask_for_seat_link(request: Request, games: GamesDep, game_id: str, seat: bodies.Color) -> Response:
    game = await games.get(game_id)
    # Made now, so that reloading the answer does not revoke a link that has been sent.
    token = new_token()
    sequel = game.rematch and game.rematch.game_id
    warnings = {"sequel": sequel, "ends_rating": game.rated and game.status != "over"}
    return admin_page(request, "confirm/seat-link", game=row_of(game), seat=seat, token=token, **warnings)


@router.get("/rename-seat")
async def ask_for_name(request: Request, games: GamesDep, game_id: str, seat: bodies.Color) -> Response:
    return admin_page(request, "confirm/rename-seat", game=row_of(await games.get(game_id)), seat=seat)


@router.get("/{intervention}")
async def ask(request: Request, games: GamesDep, game_id: str, intervention: str) -> Response:
    if intervention not in ("reveal", "end", "delete", "void"):
        raise Refusal("not_found", "there is nothing at this address")
    game = await games.get(game_id, even_damaged=intervention == "delete")
    if intervention in ("reveal", "end") and game.status == "over":
        game.require_playing()
    return admin_page(request, f"confirm/{intervention}", game=row_of(game))


@router.post("/reveal")
async def reveal(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.reveal(admin, session, game_id, CONFIRMED)
    return go_to(request, f"/games/{game_id}")


@router.post("/end")
async def end(request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form) -> Response:
    await api.end(admin, session, game_id, from_form(bodies.AdminEnding, form))
    return go_to(request, f"/games/{game_id}?done=end")


@router.post("/remove-message")
async def remove_message(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form
) -> Response:
    await api.remove_message(admin, session, game_id, from_form(bodies.MessageRemoval, form))
    return go_to(request, f"/games/{game_id}?done=remove-message")


@router.post("/seat-link")
async def issue_seat_link(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form
) -> Response:
    body = from_form(bodies.NewSeatLink, form)
    url = (await api.issue_seat_link(request, admin, session, game_id, body))["url"]
    return link_page(request, "link", url, wording_for(request).color(body.seat), f"/games/{game_id}")


@router.post("/rename-seat")
async def rename_seat(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form
) -> Response:
    await api.rename_seat(admin, session, game_id, from_form(bodies.NewSeatName, {"name": "", **form}))
    return go_to(request, f"/games/{game_id}?done=rename-seat")


@router.post("/close")
async def close(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.close(admin, session, game_id, CONFIRMED)
    return go_to(request, f"/games/{game_id}")


@router.post("/reopen")
async def reopen(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.reopen(admin, session, game_id, CONFIRMED)
    return go_to(request, f"/games/{game_id}")


@router.post("/void")
async def void(
    request: Request, games: GamesDep, ratings: RatingsDep, session: SessionDep, game_id: str
) -> Response:
    await api.void(games, ratings, session, game_id, CONFIRMED)
    return go_to(request, f"/games/{game_id}?done=void")


@router.post("/delete")
async def delete(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.delete(admin, session, game_id, CONFIRMED)
    return go_to(request, "/games?done=delete")
