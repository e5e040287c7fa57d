"""Serves the JSON API of games."""

from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from fastapi import APIRouter, Query, Request, Response

from app.api import limits, schemas
from app.api.addresses import base_url, client_address
from app.api.dependencies import CallerDep, CredentialDep, GamesDep, LimiterDep, LobbyDep, Me, PlayersDep
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.computer.seat.hints import Hint
from app.games.model.events import Event
from app.games.model.game import Game, Seat, hash_token
from app.games.model.refusal import Refusal
from app.games.transitions.seating import credential_of, new_token
from app.games.views.observation import ObservationView, observation_of
from app.games.views.view import summary_of, view_of
from app.games.views.wire import PresenceView, Summary, View
from app.players.identity.model import Caller, no_key
from app.rules import commitment_of
from app.rules.model.material import COLOR_NAMES, ColorName
from app.rules.rescues import Rescues, rescues_of

router = APIRouter(tags=["games"], responses=REFUSALS)

MAX_LISTED = 100


class Commitment(TypedDict):
    commitment: str


class Seated(TypedDict):
    id: str
    url: str
    color: ColorName
    token: NotRequired[str]
    # The commitment is the game's and the entropy the seat's. A repeated request gets the first one's.
    commitment: str
    entropy: str


class Version(TypedDict):
    version: int


class Summaries(TypedDict):
    games: list[Summary]


class Events(TypedDict):
    events: list[Event]


def _seat(body: schemas.Joining, caller: Caller) -> tuple[Seat, str | None]:
    """Returns the caller's seat, and the token that opens it. A player's seat has no token."""
    if caller.player:
        return caller.player.seat(body.name, body.entropy, body.token), None
    token = body.token or new_token()
    return Seat(body.name or "", hash_token(token), body.entropy or ""), token


def _seated(request: Request, game: Game, seat: Seat, token: str | None, status: int) -> Response:
    color = game.player_color(credential_of(seat))
    answer: Seated = {
        "id": game.id,
        "url": f"{base_url(request)}/g/{game.id}",
        "color": COLOR_NAMES[color],
        "commitment": commitment_of(game.seed),
        "entropy": game.entropy[color],
    }
    return JsonResponse(answer | {"token": token} if token else answer, status)


def _version(version: int) -> Response:
    return JsonResponse({"version": version})


@router.post("/api/seeds", status_code=201, responses=answering(Commitment, 201))
async def promise_seed(request: Request, games: GamesDep, limiter: LimiterDep) -> Response:
    """Draws a seed and returns its commitment, which can be used to create one game within a day."""
    limiter.spend(limits.SEEDS, client_address(request))
    return JsonResponse({"commitment": await games.promise_seed()}, 201)


@router.post("/api/games", status_code=201, responses=answering(Seated, 201))
async def create_game(
    request: Request,
    limiter: LimiterDep,
    players: PlayersDep,
    lobby: LobbyDep,
    caller: CallerDep,
    body: schemas.NewGame | None = None,
) -> Response:
    """Creates a game, and seats the caller. A repeat with the same `token` returns the same game."""
    limiter.spend(limits.NEW_GAMES, client_address(request))
    body = body or schemas.NewGame()
    seat, token = _seat(body, caller)
    terms = body.terms()._replace(computer=body.computer, public=bool(body.public))
    if body.opponent:
        if caller.player is None:
            raise no_key()
        terms = terms._replace(invited=(await players.get(body.opponent)).seat())
    if caller.player and (body.opponent or (body.public and not body.computer)):
        limiter.spend(limits.INVITATIONS, caller.player.id)
    if terms.invited and not terms.invited.bot:
        count = partial(limiter.spend, limits.CHALLENGES, (seat.player, terms.invited.player))
        game = await lobby.matchmaker.challenge(seat, terms, count)
    else:
        game = await lobby.matchmaker.create(seat, terms)
    return _seated(request, game, seat, token, 201)


@router.get("/api/games", responses=answering(Summaries))
async def list_games(
    games: GamesDep, ids: Annotated[str, Query(description="Separated by commas")]
) -> Response:
    """Returns a summary of each game, the most recently changed first. Unknown ids are left out."""
    wanted = set(ids.split(","))
    if len(wanted) > MAX_LISTED:
        raise Refusal("invalid_request", f"ids: at most {MAX_LISTED} at a time")
    found = sorted(await games.get_many(wanted), key=lambda game: -game.updated_at)
    return JsonResponse({"games": [summary_of(game) for game in found]})


@router.post("/api/games/{game_id}/join", responses=answering(Seated))
async def join_game(
    request: Request, games: GamesDep, game_id: str, caller: CallerDep, body: schemas.Joining | None = None
) -> Response:
    """Takes the free seat, or the seat that is kept for the caller."""
    seat, token = _seat(body or schemas.Joining(), caller)
    game = await games.join(game_id, seat, is_named=bool(body and body.name))
    return _seated(request, game, seat, token, 200)


@router.post("/api/games/{game_id}/decline", responses=answering(Version))
async def decline(games: GamesDep, me: Me, game_id: str) -> Response:
    """Declines a challenge to the caller, which aborts the game."""
    return _version(await games.decline(game_id, me.id))


@router.get("/api/games/{game_id}", responses=answering(View))
async def get_view(games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Returns the game as the caller's seat sees it, or as a spectator does."""
    game = await games.get(game_id)
    return JsonResponse(view_of(game, game.viewer_color(credential)))


@router.get("/api/games/{game_id}/observation", responses=answering(ObservationView))
async def get_observation(games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Returns what the caller's seat knows, in the form that a player in the arena is given."""
    game = await games.get(game_id)
    seat = game.player_color(credential)
    game.require_playing()
    return JsonResponse(observation_of(game, seat, games.now().play_time))


@router.get("/api/games/{game_id}/rescues", responses=answering(Rescues))
async def get_rescues(
    games: GamesDep, game_id: str, credential: CredentialDep, limiter: LimiterDep
) -> Response:
    """Says how the caller can save their last king in this turn. A rated game names no card or purchase."""
    game = await games.get(game_id)
    seat = game.player_color(credential)
    limiter.spend(limits.RESCUES, (game_id, seat))
    rescues = rescues_of(game.state, seat)
    return JsonResponse(rescues | {"actions": []} if game.rated else rescues)


@router.get("/api/games/{game_id}/events", responses=answering(Events))
async def get_events(
    games: GamesDep,
    game_id: str,
    credential: CredentialDep,
    before: Annotated[int | None, Query(ge=1)] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
    only: Literal["chat"] | None = None,
) -> Response:
    """Returns the last `limit` events whose `n` is below `before`, oldest first."""
    game = await games.get(game_id)
    events = await games.events(game, game.viewer_color(credential), before, limit, only)
    return JsonResponse({"events": events})


@router.get("/api/games/{game_id}/presence", responses=answering(PresenceView))
async def get_presence(games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Tells which seats are connected, and how many spectators are."""
    game = await games.get(game_id)
    game.viewer_color(credential)
    return JsonResponse(await games.presence_of(game))


@router.post("/api/games/{game_id}/actions", responses=answering(Version))
async def act(
    games: GamesDep, limiter: LimiterDep, game_id: str, credential: CredentialDep, body: schemas.Action
) -> Response:
    """Plays one action, or several that all count or all fail. A repeat with the same `id` is harmless."""
    actions = body.in_order
    limiter.spend_for_seat(limits.ACTIONS, game_id, credential, len(actions))
    return _version(await games.act(game_id, credential, body.id, body.version, actions, body.think_ms))


@router.post("/api/games/{game_id}/undo", responses=answering(Version))
async def undo(
    games: GamesDep, limiter: LimiterDep, game_id: str, credential: CredentialDep, body: schemas.Undo
) -> Response:
    """Takes back the seat's last actions of this turn, provided that they showed nothing new."""
    limiter.spend_for_seat(limits.ACTIONS, game_id, credential, body.steps)
    return _version(await games.undo(game_id, credential, body.id, body.version, body.steps))


@router.post("/api/games/{game_id}/hint", responses=answering(Hint))
async def hint(
    request: Request, limiter: LimiterDep, game_id: str, credential: CredentialDep, body: schemas.HintRequest
) -> Response:
    """Returns the computer's choice for the seat's decision. The game then shows that hints were used."""
    limiter.spend(limits.HINTS, client_address(request))
    return JsonResponse(await request.app.state.hints.give(game_id, credential, body.version))


@router.post("/api/games/{game_id}/chat", responses=answering(Version))
async def chat(
    games: GamesDep, limiter: LimiterDep, game_id: str, credential: CredentialDep, body: schemas.Chat
) -> Response:
    """Sends a chat message. A request that repeats its `id` sends no second one."""
    limiter.spend_for_seat(limits.CHAT, game_id, credential)
    return _version(await games.say(game_id, credential, body.id, body.text))


@router.post("/api/games/{game_id}/resign", responses=answering(Version))
async def resign(games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Resigns the game for the caller's seat."""
    return _version(await games.resign(game_id, credential))


@router.post("/api/games/{game_id}/abort", responses=answering(Version))
async def abort(
    games: GamesDep, game_id: str, credential: CredentialDep, body: schemas.Abort | None = None
) -> Response:
    """Withdraws an invitation, or aborts a game before both players have had their first turn."""
    return _version(await games.abort(game_id, credential, only_waiting=bool(body and body.only_waiting)))


@router.post("/api/games/{game_id}/claim", responses=answering(Version))
async def claim(games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Claims the win against an absent opponent.

    That is possible after two minutes of the opponent's decision in real time, or a week after an idle
    warning.
    """
    return _version(await games.claim(game_id, credential))


@router.post("/api/games/{game_id}/draw", responses=answering(Version))
async def answer_draw(
    games: GamesDep, game_id: str, credential: CredentialDep, body: schemas.DrawAnswer
) -> Response:
    """Offers, accepts or declines a draw. Declining one's own offer withdraws it."""
    return _version(await games.answer_draw(game_id, credential, body.answer))


@router.post("/api/games/{game_id}/rematch", responses=answering(Version))
async def answer_rematch(
    request: Request,
    games: GamesDep,
    limiter: LimiterDep,
    game_id: str,
    caller: CallerDep,
    body: schemas.RematchAnswer,
) -> Response:
    """Offers, accepts or declines a rematch. An offer counts towards the limit on new games."""
    if body.answer == "offer":
        limiter.spend(limits.NEW_GAMES, client_address(request))
    credential, entropy = caller.credential, body.entropy or ""
    version = await games.answer_rematch(game_id, credential, body.answer, entropy, by_link=caller.by_link)
    return _version(version)
