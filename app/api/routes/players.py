"""Serves players and their lists of games."""

from typing import Annotated, NotRequired, TypedDict

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CallerDep, LimiterDep, Me, PlayersDep, ShownPlayer
from app.api.openapi import REFUSALS, answering
from app.api.proofs import cookie_key, identify, require_own_origin, set_cookie
from app.api.responses import JsonResponse
from app.api.schemas import Body, Name, Token
from app.games.transitions.seating import new_token
from app.players.identity.labels import label_of
from app.players.identity.model import Proof
from app.players.identity.my_games import Selection
from app.players.identity.wire import MyGames, Opponents, PublicPlayer, Results

router = APIRouter(tags=["players"], responses=REFUSALS)


class NewKey(Body):
    key: Annotated[Token | None, Field(description="A random key of your own, so that you can retry")] = None
    cookie: Annotated[bool, Field(description="Sets the key as a cookie instead of returning it")] = False


class NewPlayer(NewKey):
    name: Name | None = None
    bot: Annotated[bool, Field(description="Marks the player as a program")] = False


class Renaming(Body):
    name: Name
    finished_games: Annotated[
        bool, Field(description="Also renames you in your last three finished games")
    ] = True


class Hiding(Body):
    hidden: bool


class HeldSeat(Body):
    game: Annotated[str, Field(description="The game's id")]
    token: Annotated[str, Field(description="The seat's token")]


class TakenSeat(TypedDict):
    game: str


class KeyedPlayer(PublicPlayer):
    key: NotRequired[str]


async def key_for(request: Request, body: NewKey) -> str:
    """Chooses the key. A browser keeps the one it has, so that a second tab never replaces its player."""
    if body.cookie:
        require_own_origin(request)
    if body.key:
        return body.key
    held = cookie_key(request) if body.cookie else None
    return held if held and (await identify(request, Proof(), or_spectator=True)).player else new_token()


def keyed(request: Request, body: NewKey, view: PublicPlayer, key: str, status: int) -> Response:
    """Answers with the player, and hands over the key in the body or as a cookie."""
    response = JsonResponse(view if body.cookie else {**view, "key": key}, status)
    if body.cookie:
        set_cookie(request, response, key)
    return response


@router.post("/api/players", status_code=201, responses=answering(KeyedPlayer, 201))
async def create_player(
    request: Request, players: PlayersDep, limiter: LimiterDep, body: NewPlayer | None = None
) -> Response:
    """Creates a player or a bot. If the key already proves a player, that player is returned."""
    limiter.spend(limits.NEW_PLAYERS, client_address(request))
    body = body or NewPlayer()
    key, label = await key_for(request, body), label_of(request.headers.get("user-agent", ""))
    player = await players.create(key, body.name or "", bot=body.bot, label=label)
    return keyed(request, body, await players.view(player), key, 201)


@router.get("/api/players/{player_id}", responses=answering(PublicPlayer))
async def get_player(players: PlayersDep, player: ShownPlayer) -> Response:
    """Returns a player's public profile. A suspended player is `not_found` to everyone else."""
    return JsonResponse(await players.view(player))


@router.get("/api/me", responses=answering(PublicPlayer))
async def get_me(players: PlayersDep, me: Me) -> Response:
    """Returns your own public profile."""
    return JsonResponse(await players.view(me))


@router.patch("/api/me", responses=answering(PublicPlayer))
async def rename(players: PlayersDep, limiter: LimiterDep, me: Me, body: Renaming) -> Response:
    """Renames you, also in your unfinished games."""
    limiter.spend(limits.RENAMES, me.id)
    renamed = await players.rename(me, body.name, finished=body.finished_games)
    return JsonResponse(await players.view(renamed))


@router.get("/api/me/games", responses=answering(MyGames))
async def list_my_games(
    players: PlayersDep,
    me: Me,
    limit: Annotated[int, Query(ge=1, le=100, description="The most finished games to list")] = 20,
    after: Annotated[str, Query(alias="next", description="The `next` of the page before")] = "",
    q: Annotated[
        str, Query(pattern=r"^[^\x00-\x1f]*$", max_length=100, description="A part of the opponent's name")
    ] = "",
    opponent: Annotated[str, Query(pattern=r"^[A-Za-z0-9]{0,16}$", description="A player's id")] = "",
    hidden: Annotated[bool, Query(description="Lists the games that you have hidden")] = False,
) -> Response:
    """Lists your games: first those that wait for you, then other unfinished ones, then finished ones.

    With `next`, `q`, `opponent` or `hidden`, only finished games are listed. A game is `waiting` if you owe
    a decision, or the answer to a challenge or a rematch offer. It has `at_table` if you must decide in real
    time and have a socket open to the game.
    """
    return JsonResponse(await players.games_of(me, Selection(limit, after, q.strip(), opponent, hidden)))


@router.get("/api/me/opponents", responses=answering(Opponents))
async def list_opponents(players: PlayersDep, me: Me) -> Response:
    """Lists those whom you have played, first those who are `online`. Nobody else is told who is."""
    return JsonResponse({"opponents": await players.opponents_of(me)})


@router.patch("/api/me/games/{game_id}")
async def hide_game(players: PlayersDep, limiter: LimiterDep, me: Me, game_id: str, body: Hiding) -> Hiding:
    """Takes a finished game off your list, or puts it back."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    await players.hide(me, game_id, hidden=body.hidden)
    return body


@router.post("/api/me/seats", responses=answering(TakenSeat))
async def take_seat(players: PlayersDep, limiter: LimiterDep, me: Me, body: HeldSeat) -> Response:
    """Makes a token's seat yours, also in the rematches that followed. The token keeps working."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    await players.take_seat(me, body.game, body.token)
    return JsonResponse({"game": body.game})


@router.get("/api/players/{player_id}/results", responses=answering(Results))
async def get_results(players: PlayersDep, caller: CallerDep, player: ShownPlayer) -> Response:
    """Counts a player's wins, draws and losses, in all and against you. The answer names no game."""
    return JsonResponse(await players.results(player, caller.player))
