"""Histories to step through, records as text, and records that people bring."""

import gzip
from collections.abc import Callable
from typing import Any, NotRequired

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from typing_extensions import TypedDict

from app.api import limits, response_models
from app.api.addresses import client_address
from app.api.dependencies import GamesDep, TokenHash
from app.api.pages.rendering import render
from app.api.pages.site import TABLE_STYLES
from app.api.responses import JsonResponse
from app.games.history.records import record_of, standing_actions
from app.games.history.replay import history_of, history_of_game
from app.games.history.replay_queue import in_replay_queue
from app.games.model.refusal import Refusal
from app.rules import ACTOR_NAMES
from app.rules.records import (
    MAX_RECORD_BYTES,
    Record,
    RecordError,
    UnreadableRecord,
    read_record,
    record_from_json,
    verify,
    write_text,
)

router = APIRouter(tags=["replays"], responses=response_models.REFUSALS)

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}


class Step(TypedDict):
    patch: dict[str, Any]
    events: list[dict[str, Any]]
    actions: int


class History(TypedDict):
    view: dict[str, Any]
    events: list[dict[str, Any]]
    actions: int
    steps: list[Step]


class Replay(TypedDict):
    history: History
    actions: list[str]
    fairness: dict[str, Any]
    proven: bool
    fault: NotRequired[dict[str, Any]]


@router.get("/api/games/{game_id}/history", response_model=History)
async def get_history(request: Request, games: GamesDep, game_id: str, token_hash: TokenHash) -> Response:
    """The game step by step. While it runs, only what the caller could see."""
    _charge(request)
    game, log = await games.history(game_id)
    seat, actions = game.viewer(token_hash), standing_actions(log)
    _charge(request, len(actions) // limits.ACTIONS_PER_REPLAY)
    return await json_from_queue(request, lambda: history_of_game(game, actions, seat))


@router.get("/api/games/{game_id}/record", response_model=response_models.Record)
async def get_record(games: GamesDep, game_id: str, token_hash: TokenHash) -> Response:
    game, log = await games.history(game_id)
    game.viewer(token_hash)
    return JsonResponse(record_of(game, standing_actions(log)))


@router.get(
    "/api/games/{game_id}/record.txt",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
async def get_text_record(request: Request, games: GamesDep, game_id: str, token_hash: TokenHash) -> Response:
    """The record of a finished game, one turn to a line."""
    _charge(request)
    game, log = await games.history(game_id)
    game.viewer(token_hash)
    record = record_of(game, standing_actions(log))
    _charge(request, len(record["actions"]) // limits.ACTIONS_PER_REPLAY)
    text = await in_replay_queue(lambda: write_text(record_from_json(record)))
    disposition = f'attachment; filename="gamble-chess-{game.id}.txt"'
    return PlainTextResponse(text, headers=_HEADERS | {"Content-Disposition": disposition})


@router.post("/api/replays", response_model=Replay, openapi_extra={"requestBody": _FILE})
async def open_record(request: Request, partial: bool = False) -> Response:
    """Verifies the record in the body, JSON or text, and answers its history. Nothing is stored.

    With `partial`, a record in which something does not hold is replayed as far as it is legal.
    """
    data = await request.body()
    _charge(request, 1 + len(data) // limits.BYTES_PER_REPLAY)
    try:
        record = await in_replay_queue(lambda: read_record(data))
    except UnreadableRecord as error:
        raise _refusal(error) from None
    _charge(request, len(record.actions) // limits.ACTIONS_PER_REPLAY)
    return await json_from_queue(request, lambda: _replay_of(record, partial=partial))


@router.api_route("/replay", methods=["GET", "HEAD"], include_in_schema=False)
async def replay_page(request: Request) -> Response:
    return render(request, "replay.html", {"table_styles": TABLE_STYLES, "max_bytes": MAX_RECORD_BYTES})


async def json_from_queue(request: Request, build: Callable[[], object]) -> Response:
    """Builds, encodes and compresses a large answer away from the event loop."""
    compress = "gzip" in request.headers.get("accept-encoding", "")

    def encoded() -> bytes:
        body = msgspec.json.encode(build())
        return gzip.compress(body, 5, mtime=0) if compress else body

    headers = _HEADERS | {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if compress else {})
    return Response(await in_replay_queue(encoded), headers=headers, media_type="application/json")


def _charge(request: Request, replays: int = 1) -> None:
    limiter: limits.Limiter = request.app.state.limiter
    for _ in range(replays):
        limiter.spend(limits.REPLAYS, client_address(request))


def _refusal(error: RecordError) -> Refusal:
    return Refusal("invalid_record", str(error), status=422, **error.details())


def _replay_of(record: Record, *, partial: bool) -> dict[str, Any]:
    try:
        verdict = verify(record)
        result, findings = verdict.result, dict[str, Any](proven=verdict.proven)
    except RecordError as error:
        if not partial:
            raise _refusal(error) from None
        result, findings = None, {"proven": False, "fault": _refusal(error).as_json()}
    history = history_of(record, result, None, open_hands=True)
    return {"history": history, **_for_dice_check(record), **findings}


def _for_dice_check(record: Record) -> dict[str, Any]:
    commitment, seed, entropy = record.fairness
    fairness = {
        "commitment": commitment,
        "seed": seed,
        "entropy": dict(zip(ACTOR_NAMES, entropy, strict=False)),
    }
    return {
        "actions": [
            "card:?" if index in record.unseen else text for index, text in enumerate(record.actions)
        ],
        "fairness": {name: value for name, value in fairness.items() if value},
    }
