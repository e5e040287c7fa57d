"""Serves the histories and records of stored games, and opens records that people bring."""

import functools
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

from fastapi import APIRouter, Query, Request, Response

from app.api import limits
from app.api.addresses import client_address
from app.api.calculator import Calculator
from app.api.dependencies import CredentialDep, GamesDep, turn_to_read_a_log
from app.api.openapi import REFUSALS, answering
from app.api.responses import encoded_response
from app.games.history import answers
from app.games.history.answers import TurnPosition
from app.games.history.cache import Encoded, ReplayCache
from app.games.history.clock_times import ClockTimes
from app.games.history.comparison import Stored
from app.games.history.records import record_of
from app.games.history.replay import History
from app.games.model.events import ResultView
from app.games.model.game import Credential, Game, TimeControlView
from app.games.model.log import Entry, standing_actions
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.views.wire import FairnessView, Players, StartPosition
from app.rules.records import (
    MAX_ACTIONS,
    Record,
)

router = APIRouter(tags=["replays"], responses=REFUSALS)

_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}


class RecordDocument(TypedDict):
    format: int
    rules: int
    id: str
    options: dict[str, Any]
    position: NotRequired[StartPosition]
    players: Players
    hints_used: NotRequired[int]
    clock: NotRequired[TimeControlView]
    created_at: str
    started_at: NotRequired[str]
    ended_at: str
    actions: list[str]
    result: ResultView
    fairness: FairnessView


class Replay(TypedDict):
    history: History
    actions: list[str]
    # Where `actions` has `card:?`, this list has a card that fits.
    assumed: NotRequired[list[str]]
    fairness: dict[str, Any]
    proven: bool
    fault: NotRequired[dict[str, Any]]
    stored: NotRequired[Literal["same", "differs"]]
    differences: NotRequired[list[str]]


Turn = Annotated[int, Query(ge=1, le=MAX_ACTIONS)]


@router.get("/api/games/{game_id}/history", responses=answering(History))
async def get_history(
    request: Request, games: GamesDep, game_id: str, credential: CredentialDep, clocks: bool = False
) -> Response:
    """Returns the game step by step. While the game runs, this holds only what the caller could see."""
    game = await games.get(game_id)
    seat, is_over = game.viewer_color(credential), game.status == "over"

    def write(record: Record, log: list[Entry]) -> Callable[[], Encoded]:
        times = ClockTimes.of(game, log) if clocks else None
        return functools.partial(answers.history_answer, record, seat, open_hands=is_over, times=times)

    return encoded_response(request, await _from_log(request, games, game, ("history", seat, clocks), write))


@router.get("/api/games/{game_id}/record", responses=answering(RecordDocument))
async def get_record(request: Request, games: GamesDep, game_id: str, credential: CredentialDep) -> Response:
    """Returns the record of a finished game as JSON."""
    game = await _finished_game(request, games, game_id, credential)
    body = await _from_log(
        request, games, game, "json", lambda it, _: functools.partial(answers.record_answer, it)
    )
    return encoded_response(request, body)


@router.get(
    "/api/games/{game_id}/record.txt",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
async def get_text_record(
    request: Request, games: GamesDep, game_id: str, credential: CredentialDep
) -> Response:
    """Returns the record of a finished game as text, one turn to a line."""
    game = await _finished_game(request, games, game_id, credential)
    body = await _from_log(
        request, games, game, "text", lambda it, _: functools.partial(answers.text_answer, it)
    )
    response = encoded_response(request, body, "text/plain")
    response.headers["Content-Disposition"] = f'attachment; filename="gamble-chess-{game.id}.txt"'
    return response


@router.post("/api/replays", responses=answering(Replay), openapi_extra={"requestBody": _FILE})
async def open_record(request: Request, games: GamesDep, partial: bool = False) -> Response:
    """Verifies the record in the body, JSON or text, and returns its history. Nothing is stored.

    With `partial`, a record in which something does not hold is replayed as far as it is legal. `stored`
    compares the record with the finished game that it names, if this server has that game.
    """
    record = await _uploaded_record(request)
    stored = await _stored(request, games, record.id)
    body = await _calculator(request).run(answers.replay_answer, record, stored, partial=partial)
    return encoded_response(request, body)


@router.get("/api/games/{game_id}/position", responses=answering(TurnPosition))
async def get_position(
    request: Request, games: GamesDep, game_id: str, credential: CredentialDep, turn: Turn
) -> Response:
    """Returns the position at the beginning of a turn of a finished game, to play on from."""
    game = await _finished_game(request, games, game_id, credential)
    return encoded_response(
        request,
        await _from_log(
            request, games, game, turn, lambda it, _: functools.partial(answers.position_answer, it, turn)
        ),
    )


@router.post("/api/replays/position", responses=answering(TurnPosition), openapi_extra={"requestBody": _FILE})
async def get_position_in_record(request: Request, turn: Turn) -> Response:
    """Returns the position at the beginning of a turn of the record in the body, to play on from.

    The record needs no result, and must be legal only up to that turn. Cards in the hands that the record
    never shows are dealt at random from those unseen.
    """
    record = await _uploaded_record(request)
    return encoded_response(request, await _calculator(request).run(answers.position_answer, record, turn))


async def _uploaded_record(request: Request) -> Record:
    data = await request.body()
    _charge(request, 1 + len(data) // limits.BYTES_PER_REPLAY)
    record = await _calculator(request).run(answers.uploaded_record, data)
    _charge(request, len(record.actions) // limits.ACTIONS_PER_REPLAY)
    return record


async def _finished_game(request: Request, games: Games, game_id: str, credential: Credential | None) -> Game:
    _charge(request, 1)
    game = await games.get(game_id)
    game.viewer_color(credential)
    if game.status != "over":
        raise Refusal("game_running", "the record shows both hands, so it waits until the game is over")
    return game


async def _from_log(
    request: Request,
    games: Games,
    game: Game,
    form: Hashable,
    write: Callable[[Record, list[Entry]], Callable[[], Encoded]],
) -> Encoded:
    """Returns the cached result of the call that `write` prepares. Only starting a build is charged."""

    async def prepare() -> Callable[[], Encoded]:
        async with turn_to_read_a_log(request):
            log = await games.log(game)
            return write(record_of(game, standing_actions(log)), log)

    async def build() -> Encoded:
        return await _calculator(request).run(await prepare())

    cache: ReplayCache = request.app.state.replay_cache
    # The key leaves out `seq`, which chat moves on. The seed tells a game from a deleted one with the same
    # id.
    key = (form, game.id, game.seed, game.version, game.status, game.seats)
    if key not in cache:
        _charge(request, 1 + _length_of(game))
    return await cache.get(key, build)


async def _stored(request: Request, games: Games, game_id: str | None) -> Stored | None:
    """Finds the finished game to compare with. A running one is ignored, or uploads could probe its cards."""
    for game in await games.get_many([game_id or ""]):
        if game.status == "over":
            _charge(request, _length_of(game))
            async with turn_to_read_a_log(request):
                return Stored.of(game, await games.log(game))
    return None


def _length_of(game: Game) -> int:
    """Returns how many extra replays the game's length counts as, for the rate limit."""
    return (game.version + game.chance_count) // limits.ACTIONS_PER_REPLAY


def _calculator(request: Request) -> Calculator:
    return cast(Calculator, request.app.state.calculator)


def _charge(request: Request, replays: int) -> None:
    limiter: limits.Limiter = request.app.state.limiter
    limiter.spend(limits.REPLAYS, client_address(request), replays)
