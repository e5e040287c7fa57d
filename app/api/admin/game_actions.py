"""Defines what the admin can do to a game."""

from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response

from app.admin.listing import row_of
from app.admin.queries.audit import AuditEntry
from app.api.addresses import base_url
from app.api.dependencies import GamesDep
from app.api.routes.ratings import RatingsDep
from app.api.schemas import Name, Token
from app.games.model.refusal import Refusal
from app.games.transitions.seating import new_token
from app.rules import ACTOR_NAMES

from .access import AdminDep, SessionDep
from .rendering import link_page, wording_for
from .routing import AdminRoutes, Confirmed, Note, Question

routes = AdminRoutes()

Color = Literal["white", "black"]


class AdminEnding(Confirmed):
    winner: Color | None = None
    note: Note


class NewSeatLink(Confirmed):
    seat: Color
    token: Token | None = None


class NewSeatName(Confirmed):
    name: Name
    seat: Color


class MessageRemoval(Confirmed):
    message: int


async def _game(games: GamesDep, game_id: str) -> dict[str, Any]:
    return {"game": row_of(await games.get(game_id))}


async def _game_even_damaged(games: GamesDep, game_id: str) -> dict[str, Any]:
    return {"game": row_of(await games.get(game_id, even_damaged=True))}


async def _unfinished_game(games: GamesDep, game_id: str) -> dict[str, Any]:
    game = await games.get(game_id)
    if game.status == "over":
        game.require_playing()
    return {"game": row_of(game)}


async def _seat(games: GamesDep, game_id: str, seat: Color) -> dict[str, Any]:
    return await _game(games, game_id) | {"seat": seat}


async def _seat_and_token(games: GamesDep, game_id: str, seat: Color) -> dict[str, Any]:
    game = await games.get(game_id)
    return {
        "game": row_of(game),
        "seat": seat,
        # The form carries the token, so that reloading its answer does not revoke a link that has been sent.
        "token": new_token(),
        "sequel": game.rematch and game.rematch.game_id,
        "ends_rating": game.rated and game.status != "over",
    }


async def _message(games: GamesDep, game_id: str, message: Annotated[int, Query(ge=1)]) -> dict[str, Any]:
    game = await games.get(game_id)
    for event in await games.events(game, None, message + 1, 1):
        if event["n"] == message and event["type"] == "chat" and "text" in event:
            return {"game": row_of(game), "message": event}
    raise Refusal("not_found", "this game has no such chat message, or no longer")


def _show_link(
    answer: dict[str, str], request: Request, game_id: str, body: NewSeatLink, **_: Any
) -> Response:
    return link_page(
        request, "link", answer["url"], wording_for(request).color(body.seat), f"/games/{game_id}"
    )


@routes.action("/games/{game_id}/reveal", Question("reveal", _unfinished_game))
async def reveal(admin: AdminDep, session: SessionDep, game_id: str, body: Confirmed) -> dict[str, int]:
    """Shows the admin both hands and all draws until the next card is drawn. Both players are told."""
    return {"version": (await admin.reveal(game_id, session.source)).version}


@routes.action("/games/{game_id}/end", Question("end", _unfinished_game))
async def end(admin: AdminDep, session: SessionDep, game_id: str, body: AdminEnding) -> dict[str, int]:
    """Ends the game, with a `winner` or with none. The players read the `note`."""
    winner = ACTOR_NAMES.index(body.winner) if body.winner else None
    return {"version": (await admin.end(game_id, session.source, winner, body.note)).version}


@routes.action("/games/{game_id}/seat-link", Question("seat-link", _seat_and_token), then=_show_link)
async def issue_seat_link(
    request: Request, admin: AdminDep, session: SessionDep, game_id: str, body: NewSeatLink
) -> dict[str, str]:
    """Revokes a seat's link and issues a new one. With your own `token`, a repeat changes nothing."""
    color, token = ACTOR_NAMES.index(body.seat), body.token or new_token()
    await admin.reissue_seat(game_id, session.source, color, token)
    return {"url": f"{base_url(request)}/g/{game_id}#seat={token}", "token": token}


@routes.action("/games/{game_id}/remove-message", Question("remove-message", _message))
async def remove_message(
    admin: AdminDep, session: SessionDep, game_id: str, body: MessageRemoval
) -> dict[str, int]:
    """Erases the text of a chat message for good. `message` is the `n` of its event."""
    await admin.remove_message(game_id, session.source, body.message)
    return {"removed": body.message}


@routes.action("/games/{game_id}/void", Question("void", _game))
async def void(
    games: GamesDep, ratings: RatingsDep, session: SessionDep, game_id: str, body: Confirmed
) -> dict[str, str]:
    """Takes a counted result out of both ratings. The game keeps its result."""
    await ratings.void(game_id, AuditEntry(games.now().time, session.source, "void", game_id, {}).write)
    return {"voided": game_id}


@routes.action("/games/{game_id}/rename-seat", Question("rename-seat", _seat))
async def rename_seat(
    admin: AdminDep, session: SessionDep, game_id: str, body: NewSeatName
) -> dict[str, str]:
    """Replaces a seat's name in this game only."""
    await admin.rename_seat(game_id, session.source, ACTOR_NAMES.index(body.seat), body.name)
    return {"name": body.name}


@routes.action("/games/{game_id}/close")
async def close(admin: AdminDep, session: SessionDep, game_id: str, body: Confirmed) -> dict[str, bool]:
    """Closes the game, so that it takes no more chat and no rematch."""
    await admin.set_closed(game_id, session.source, closed=True)
    return {"closed": True}


@routes.action("/games/{game_id}/reopen")
async def reopen(admin: AdminDep, session: SessionDep, game_id: str, body: Confirmed) -> dict[str, bool]:
    """Allows chat and a rematch again."""
    await admin.set_closed(game_id, session.source, closed=False)
    return {"closed": False}


@routes.action("/games/{game_id}/delete", Question("delete", _game_even_damaged), then="/games?done=delete")
async def delete(admin: AdminDep, session: SessionDep, game_id: str, body: Confirmed) -> dict[str, str]:
    """Deletes the game for good. Only the audit log keeps its id and its players' names."""
    await admin.delete(game_id, session.source)
    return {"deleted": game_id}
