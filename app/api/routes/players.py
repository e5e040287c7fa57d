"""The JSON API of players and their games."""

from functools import partial
from typing import Annotated, NotRequired, TypedDict

from fastapi import APIRouter, Query, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CallerDep, LimiterDep, Me, ModerationDep, PlayersDep, ShownPlayer
from app.api.openapi import REFUSALS, model_of
from app.api.proofs import cookie_key, identify, require_own_origin, set_cookie
from app.api.responses import JsonResponse
from app.api.schemas import Body, Name, Token
from app.games.transitions.seating import new_token
from app.players.identity.labels import label_of
from app.players.identity.model import Proof
from app.players.identity.my_games import Selection
from app.players.identity.wire import MyGames, PublicPlayer, Results

router = APIRouter(tags=["players"], responses=REFUSALS)


class NewKey(Body):
    key: Token | None = None
    cookie: bool = False


class NewPlayer(NewKey):
    name: Name | None = None
    bot: bool = False


class Renaming(Body):
    name: Name
    finished_games: bool = True


class Hiding(Body):
    hidden: bool


class HeldSeat(Body):
    game: str
    token: str


class TakenSeat(TypedDict):
    game: str


class KeyedPlayer(PublicPlayer):
    key: NotRequired[str]


async def key_for(request: Request, body: NewKey) -> str:
    """A browser that has a key keeps it, so that a second tab or a repeat never costs it its player."""
    if body.cookie:
        require_own_origin(request)
    if body.key:
        return body.key
    held = cookie_key(request) if body.cookie else None
    return held if held and (await identify(request, Proof(), or_spectator=True)).player else new_token()


def keyed(request: Request, body: NewKey, view: PublicPlayer, key: str, status: int) -> Response:
    response = JsonResponse(view if body.cookie else {**view, "key": key}, status)
    if body.cookie:
        set_cookie(request, response, key)
    return response


@router.post("/api/players", status_code=201, response_model=model_of(KeyedPlayer))
async def create_player(
    request: Request, players: PlayersDep, limiter: LimiterDep, body: NewPlayer | None = None
) -> Response:
    """A key that already proves a player gets that player."""
    limiter.spend(limits.NEW_PLAYERS, client_address(request))
    body = body or NewPlayer()
    key, label = await key_for(request, body), label_of(request.headers.get("user-agent", ""))
    player = await players.create(key, body.name or "", bot=body.bot, label=label)
    return keyed(request, body, await players.view(player), key, 201)


@router.get("/api/players/{player_id}", response_model=model_of(PublicPlayer))
async def get_player(players: PlayersDep, player: ShownPlayer) -> Response:
    return JsonResponse(await players.view(player))


@router.get("/api/me", response_model=model_of(PublicPlayer))
async def get_me(players: PlayersDep, me: Me) -> Response:
    return JsonResponse(await players.view(me))


@router.patch("/api/me", response_model=model_of(PublicPlayer))
async def rename(
    players: PlayersDep, moderation: ModerationDep, limiter: LimiterDep, me: Me, body: Renaming
) -> Response:
    """Games that run show the new name too, and so do the last three unless `finished_games` is false."""
    limiter.spend(limits.RENAMES, me.id)
    check = partial(moderation.check_renaming, player=me)
    renamed = await players.rename(me, body.name, check, finished=body.finished_games)
    return JsonResponse(await players.view(renamed))


@router.get("/api/me/games", response_model=model_of(MyGames))
async def list_my_games(
    players: PlayersDep,
    me: Me,
    limit: Annotated[int, Query(ge=1, le=100, description="Of finished games")] = 20,
    after: Annotated[str, Query(alias="next", description="The `next` of the page before")] = "",
    q: Annotated[
        str, Query(pattern=r"^[^\x00-\x1f]*$", max_length=100, description="A part of the opponent's name")
    ] = "",
    opponent: Annotated[str, Query(pattern=r"^[A-Za-z0-9]{0,16}$", description="A player's id")] = "",
    hidden: bool = False,
) -> Response:
    """Those that wait for the caller, the others that run, then finished ones. Filters select those only."""
    return JsonResponse(await players.games_of(me, Selection(limit, after, q.strip(), opponent, hidden)))


@router.patch("/api/me/games/{game_id}")
async def hide_game(players: PlayersDep, limiter: LimiterDep, me: Me, game_id: str, body: Hiding) -> Hiding:
    """Takes a finished game off the caller's list, or puts it back."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    await players.hide(me, game_id, hidden=body.hidden)
    return body


@router.post("/api/me/seats", response_model=model_of(TakenSeat))
async def take_seat(players: PlayersDep, limiter: LimiterDep, me: Me, body: HeldSeat) -> Response:
    """A seat that is held by token becomes the caller's too. The token keeps working."""
    limiter.spend(limits.LIST_CHANGES, me.id)
    await players.take_seat(me, body.game, body.token)
    return JsonResponse({"game": body.game})


@router.get("/api/players/{player_id}/results", response_model=model_of(Results))
async def get_results(players: PlayersDep, caller: CallerDep, player: ShownPlayer) -> Response:
    """Counted from that player's side. It names no game."""
    return JsonResponse(await players.results(player, caller.player))
