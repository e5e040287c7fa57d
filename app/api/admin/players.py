"""Lets the admin find and inspect players, and defines what the admin can do about one."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Request, Response
from pydantic import Field

from app.admin.queries.people import MAX_PLAYERS_SEARCHED, PLAYERS_LISTED
from app.admin.search import Criteria, Text
from app.api.dependencies import PlayersDep
from app.api.openapi import answering
from app.api.responses import JsonResponse
from app.api.routes.devices import DevicesDep, code_link
from app.api.routes.moderation import download_of
from app.api.schemas import Name, Token
from app.players.identity.devices import new_code
from app.players.identity.model import Player
from app.players.privacy.erasure import Eraser

from . import answers
from .access import AbuseDep, AdminDep, SessionDep
from .rendering import MAX_SANCTION_DAYS, admin_page, link_page
from .routing import AdminRoutes, Confirmed, Note, Question

routes = AdminRoutes()


class WithReason(Confirmed):
    note: Note


class NewSanction(WithReason):
    days: Annotated[int, Field(ge=1, le=MAX_SANCTION_DAYS)] | None = None


class NewName(Confirmed):
    name: Name


class Lifting(Confirmed):
    kind: Literal["silence", "suspension", "name"]


class AdminRecovery(Confirmed):
    code: Token | None = None


async def _player(
    request: Request, players: PlayersDep, abuse: AbuseDep, session: SessionDep, player_id: str
) -> Player:
    """Finds the player. Only the owner acts on an admin, so that no admin can act under another's name."""
    player = await players.get(player_id)
    if request.method != "GET" and player.id in [each.id for each in await abuse.admins()]:
        session.require_owner()
    return player


PlayerDep = Annotated[Player, Depends(_player)]


@routes.api.get("/players", responses=answering(answers.FoundPlayers))
async def list_players(abuse: AbuseDep, q: Text = "", sanctioned: bool = False) -> Response:
    """Finds players by id or by a part of the name, the newest first."""
    return JsonResponse({"players": await abuse.find_players(q, sanctioned=sanctioned)})


@routes.pages.get("/players")
async def players_page(request: Request, abuse: AbuseDep, q: Text = "", sanctioned: bool = False) -> Response:
    rows = await abuse.find_players(q, sanctioned=sanctioned)
    bounds = {"listed": PLAYERS_LISTED, "searched": MAX_PLAYERS_SEARCHED}
    return admin_page(request, "people/players", rows=rows, q=q, sanctioned=sanctioned, **bounds)


@routes.api.get("/players/{player_id}", responses=answering(answers.InspectedPlayer))
async def show_player(abuse: AbuseDep, player: PlayerDep) -> Response:
    """Returns a player with their sanctions, reports and audit entries."""
    return JsonResponse(await abuse.details(player))


@routes.pages.get("/players/{player_id}")
async def player_page(request: Request, abuse: AbuseDep, admin: AdminDep, player: PlayerDep) -> Response:
    games = await admin.find(admin.search(Criteria(player_id=player.id, limit=10)))
    return admin_page(request, "people/player", games=games, **await abuse.details(player))


@routes.api.get("/players/{player_id}/export")
async def export_player(request: Request, player: PlayerDep) -> Response:
    """Downloads all that is stored about the player, as they can themselves."""
    return await download_of(request, player)


async def _person(player: PlayerDep) -> dict[str, Any]:
    return {"person": player}


async def _person_and_code(player: PlayerDep) -> dict[str, Any]:
    """Makes the code for the form to carry, so that reloading the answer does not end a sent link."""
    return {"person": player, "code": new_code()}


def _show_link(answer: dict[str, str], request: Request, player: Player, **_: Any) -> Response:
    return link_page(request, "recovery", answer["url"], player.name, f"/players/{player.id}")


_ASK_FIRST = Question("player", _person)


@routes.action("/players/{player_id}/suspend", _ASK_FIRST)
async def suspend(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: NewSanction
) -> dict[str, str]:
    """Keeps the player from new games and from chat, for some `days` or until that is lifted."""
    await abuse.impose(player, session.source, "suspension", body.note, body.days)
    return {"suspended": player.id}


@routes.action("/players/{player_id}/silence", _ASK_FIRST)
async def silence(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: NewSanction
) -> dict[str, str]:
    """Keeps the player from chat and from changing their name, for some `days` or until that is lifted."""
    await abuse.impose(player, session.source, "silence", body.note, body.days)
    return {"silenced": player.id}


@routes.action("/players/{player_id}/rename", _ASK_FIRST)
async def rename_player(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: NewName
) -> dict[str, str]:
    """Renames the player, also in all their games, and locks the name."""
    await abuse.rename(player, session.source, body.name)
    return {"name": body.name}


@routes.action("/players/{player_id}/lift")
async def lift(abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Lifting) -> dict[str, str]:
    """Lifts a silence or a suspension, or unlocks the name."""
    await abuse.lift(player, session.source, body.kind)
    return {"lifted": body.kind}


@routes.action("/players/{player_id}/remove-messages", _ASK_FIRST)
async def remove_messages(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Confirmed
) -> dict[str, int]:
    """Takes the player's messages out of all their games, and answers how many games had some."""
    return {"games": await abuse.move_messages(player, session.source, restore=False)}


@routes.action("/players/{player_id}/restore-messages", _ASK_FIRST)
async def restore_messages(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Confirmed
) -> dict[str, int]:
    """Puts back the messages that `remove-messages` took out within the last 30 days."""
    return {"games": await abuse.move_messages(player, session.source, restore=True)}


@routes.action("/players/{player_id}/remove-invitations", _ASK_FIRST)
async def remove_invitations(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: WithReason
) -> dict[str, int]:
    """Ends the player's open invitations and challenges, and answers how many there were."""
    return {"games": await abuse.remove_invitations(player, session.source, body.note)}


@routes.action("/players/{player_id}/recovery", Question("player", _person_and_code), then=_show_link)
async def issue_recovery_link(
    request: Request,
    abuse: AbuseDep,
    devices: DevicesDep,
    session: SessionDep,
    player: PlayerDep,
    body: AdminRecovery,
) -> dict[str, str]:
    """Issues a link that makes one device this player's. With your own `code`, a repeat changes nothing."""
    code = body.code or new_code()
    await devices.issue_for_admin(player, code, abuse.audit(session.source, "recovery", player))
    return {"code": code, "url": code_link(request, code)["url"]}


@routes.action("/players/{player_id}/make-admin", _ASK_FIRST)
async def make_admin(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Confirmed
) -> dict[str, bool]:
    """Lets the player's key or cookie open the admin pages and this API. Only the owner can do this."""
    session.require_owner()
    await abuse.set_admin(player, session.source, is_admin=True)
    return {"admin": True}


@routes.action("/players/{player_id}/unmake-admin")
async def unmake_admin(
    abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Confirmed
) -> dict[str, bool]:
    """Takes the player's rights as an admin back, at once. Only the owner can do this."""
    session.require_owner()
    await abuse.set_admin(player, session.source, is_admin=False)
    return {"admin": False}


@routes.action("/players/{player_id}/erase", _ASK_FIRST, then="/players?done=erase")
async def erase_player(
    request: Request, abuse: AbuseDep, session: SessionDep, player: PlayerDep, body: Confirmed
) -> dict[str, str | bool]:
    """Erases the player for good. Their running games are resigned, and their opponents keep all games."""
    eraser: Eraser = request.app.state.eraser
    finished = await eraser.erase(player.id, abuse.audit(session.source, "erase"))
    return {"erased": player.id, "finished": finished}
