"""The WebSocket of a game."""

import asyncio
from contextlib import suppress

import msgspec
from fastapi import APIRouter, WebSocket
from pydantic import ValidationError

from app.api import limits, schemas
from app.api.addresses import client_address, origin_is_ours
from app.api.errors import invalid
from app.errors import Unavailable
from app.games.live.rooms import encode_frame
from app.games.model.game import hash_token
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games

from .send_queue import SendQueue, SlowLane

router = APIRouter()


@router.websocket("/api/games/{game_id}/ws")
async def game_socket(socket: WebSocket, game_id: str) -> None:
    games: Games = socket.app.state.games
    limiter: limits.Limiter = socket.app.state.limiter
    lane: SlowLane = socket.app.state.slow_lane
    # Accepted even to be refused: a browser tells its script nothing about a failed handshake.
    await socket.accept()
    queue = SendQueue(socket, lane)
    try:
        if not origin_is_ours(socket):
            raise Refusal("bad_origin", "this page's origin is not the server's; is --public-url set right?")
        with socket.app.state.sockets_limit.hold(client_address(socket)), games.connected(game_id, queue):
            await Conversation(socket, queue, game_id, games, limiter).run()
    except Refusal as refusal:
        queue.dismiss(refusal)
    except Unavailable:
        queue.dismiss(unavailable())
    await queue.drain()


class Conversation:
    """One client's frames, answered in order. A refusal that leaves `run` ends the connection."""

    def __init__(
        self, socket: WebSocket, queue: SendQueue, game_id: str, games: Games, limiter: limits.Limiter
    ) -> None:
        self._socket = socket
        self._queue = queue
        self._game_id = game_id
        self._games = games
        self._limiter = limiter
        self._greeted = False

    async def run(self) -> None:
        deadline = asyncio.get_running_loop().call_later(limits.HELLO_SECONDS, self._require_hello)
        try:
            while (received := await self._socket.receive())["type"] == "websocket.receive":
                self._limiter.spend(limits.FRAMES, id(self))
                if self._queue.closing:
                    return
                await self._answer(received.get("text"))
        finally:
            deadline.cancel()

    def _require_hello(self) -> None:
        if not self._greeted:
            self._queue.dismiss(Refusal("invalid_request", f"say hello within {limits.HELLO_SECONDS} s"))

    async def _answer(self, text: str | None) -> None:
        try:
            frame = _parse(text)
        except Refusal as refusal:
            self._queue.refuse(refusal, _id_in(text))
            return
        if isinstance(frame, schemas.PingFrame):
            self._queue.send(encode_frame({"type": "pong", **self._games.server_time()}))
        elif isinstance(frame, schemas.HelloFrame):
            await self._greet(frame.token)
        else:
            try:
                version = await self._carry_out(frame)
            except Refusal as refusal:
                self._queue.refuse(refusal, frame.id)
            except Unavailable:
                self._queue.refuse(unavailable(), frame.id)
            else:
                self._queue.send(encode_frame({"type": "ack", "id": frame.id, "version": version}))

    async def _greet(self, token: str | None) -> None:
        self._limiter.spend(limits.REQUESTS, client_address(self._socket))
        self._greeted = True
        self._queue.token_hash = None if token is None else hash_token(token)
        await self._games.watch(self._game_id, self._queue)

    async def _carry_out(self, frame: schemas.ActionFrame | schemas.UndoFrame | schemas.ChatFrame) -> int:
        if not self._greeted:
            raise Refusal("invalid_request", "the first frame is hello")
        game_id, token_hash = self._game_id, self._queue.token_hash
        if isinstance(frame, schemas.ChatFrame):
            self._limiter.spend_for_seat(limits.CHAT, game_id, token_hash)
            return await self._games.say(game_id, token_hash, frame.id, frame.text)
        self._limiter.spend_for_seat(limits.ACTIONS, game_id, token_hash)
        if isinstance(frame, schemas.UndoFrame):
            return await self._games.undo(game_id, token_hash, frame.id, frame.version)
        return await self._games.act(
            game_id, token_hash, frame.id, frame.version, frame.action, frame.think_ms
        )


def _parse(text: str | None) -> schemas.Frame:
    if text is None:
        raise Refusal("invalid_request", "frames are text, not binary")
    encoded = text.encode()
    if len(encoded) > limits.MAX_FRAME_BYTES:
        raise Refusal("too_large", f"a frame may have {limits.MAX_FRAME_BYTES} bytes")
    limits.check_json_depth(encoded)
    try:
        return schemas.FRAMES.validate_json(encoded)
    except ValidationError as error:
        raise invalid(error.errors(include_input=False)) from None


class _Named(msgspec.Struct):
    id: str


def _id_in(text: str | None) -> str | None:
    """So that even a malformed request's error finds its sender."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text or "", type=_Named).id[:64]
    return None
