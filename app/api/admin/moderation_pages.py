"""Each intervention has a page that asks first, and a form that the API's own function then carries out."""

from typing import Annotated, TypeVar

import segno
from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import ValidationError

from app.admin.listing import row_of
from app.api.dependencies import GamesDep
from app.api.errors import invalid
from app.api.reach import reach_of
from app.api.routes.ratings import RatingsDep
from app.games.model.refusal import Refusal
from app.games.transitions.seating import new_token

from . import api, bodies
from .access import AdminDep, Form, SessionDep, current_session
from .rendering import PageRoute, admin_page, go_to

router = APIRouter(prefix="/games/{game_id}", route_class=PageRoute, dependencies=[Depends(current_session)])

B = TypeVar("B", bound=bodies.Confirmed)
_CONFIRMED = bodies.Confirmed(confirm=True)


def _body(kind: type[B], form: dict[str, str]) -> B:
    fields = {name: value for name, value in form.items() if name in kind.model_fields}
    try:
        return kind.model_validate(fields | {"confirm": True}, strict=False)
    except ValidationError as error:
        raise invalid([problem | {"loc": ("form", *problem["loc"])} for problem in error.errors()]) from None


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
    return admin_page(request, "confirm/seat-link", game=row_of(game), seat=seat, token=token, sequel=sequel)


@router.get("/{intervention}")
async def ask(request: Request, games: GamesDep, game_id: str, intervention: str) -> Response:
    if intervention not in ("reveal", "end", "delete", "void"):
        raise Refusal("not_found", "there is nothing at this address")
    game = await games.get(game_id, even_damaged=intervention == "delete")
    if intervention in ("reveal", "end") and game.status == "over":
        game.require_playing()
    return admin_page(
        request, f"confirm/{intervention}", game=row_of(game), note_length=bodies.MAX_NOTE_LENGTH
    )


@router.post("/reveal")
async def reveal(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.reveal(admin, session, game_id, _CONFIRMED)
    return go_to(request, f"/games/{game_id}")


@router.post("/end")
async def end(request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form) -> Response:
    await api.end(admin, session, game_id, _body(bodies.AdminEnding, form))
    return go_to(request, f"/games/{game_id}?done=end")


@router.post("/remove-message")
async def remove_message(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, form: Form
) -> Response:
    await api.remove_message(admin, session, game_id, _body(bodies.MessageRemoval, form))
    return go_to(request, f"/games/{game_id}?done=remove-message")


@router.post("/seat-link")
async def issue_seat_link(
    request: Request, games: GamesDep, admin: AdminDep, session: SessionDep, game_id: str, form: Form
) -> Response:
    body = _body(bodies.NewSeatLink, form)
    url = (await api.issue_seat_link(request, admin, session, game_id, body))["url"]
    qr_code = segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
    game = row_of(await games.get(game_id))
    return admin_page(
        request, "seat-link", game=game, seat=body.seat, url=url, reach=reach_of(url), qr_code=qr_code
    )


@router.post("/void")
async def void(
    request: Request, games: GamesDep, ratings: RatingsDep, session: SessionDep, game_id: str
) -> Response:
    await api.void(games, ratings, session, game_id, _CONFIRMED)
    return go_to(request, f"/games/{game_id}?done=void")


@router.post("/delete")
async def delete(request: Request, admin: AdminDep, session: SessionDep, game_id: str) -> Response:
    await api.delete(admin, session, game_id, _CONFIRMED)
    return go_to(request, "/games?done=delete")
