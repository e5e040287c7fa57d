"""Does what all sockets have in common: it applies the limits, answers ping, and identifies the caller."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Generic, TypeVar, cast

import msgspec
from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import BaseModel, TypeAdapter, ValidationError

from app.api import limits, schemas
from app.api.addresses import client_address
from app.api.errors import invalid
from app.api.proofs import identify, require_own_origin
from app.errors import Unavailable
from app.games.live.rooms import encode_frame
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.views.wire import PongFrame
from app.players.identity.model import Caller, Proof
from app.players.identity.service import Players

from .send_queue import SendQueue

F = TypeVar("F", bound=BaseModel)


class Conversation(ABC, Generic[F]):
    """Answers one client's frames in order. A refusal that `answer` raises closes the socket."""

    frames: TypeAdapter[F]

    def __init__(self, socket: WebSocket) -> None:
        state = socket.app.state
        self.games: Games = state.games
        self.players: Players = state.players
        self.limiter: limits.Limiter = state.limiter
        self.queue = SendQueue(state.spectators_throttle, self._restart)
        # The proof is None until the client has said hello.
        self.proof: Proof | None = None
        self._socket = socket
        self._has_device = False
        self._until_next_hello = ExitStack()
        self._answering = asyncio.Lock()
        self._restarts: set[asyncio.Task[None]] = set()

    @abstractmethod
    def connected(self) -> AbstractContextManager[object]:
        """Returns a context that is entered for as long as the socket is open."""

    @abstractmethod
    async def welcome(self, caller: Caller, until_next: ExitStack) -> None:
        """Starts sending to the caller. Runs after each hello, and when their seat or player has changed."""

    @abstractmethod
    async def answer(self, frame: F) -> None: ...

    async def run(self) -> None:
        """Serves the socket until it closes. One task answers the client's frames, and another writes."""
        # Even a socket that will be refused is accepted, as a script cannot learn why a handshake failed.
        await self._socket.accept()
        listening = asyncio.create_task(self._listen())
        # In a task of its own, a frame does not have to resume every middleware above it.
        if await asyncio.create_task(self._write()):
            await listening
        else:
            # An action under way still finishes.
            async with self._answering:
                listening.cancel()

    async def _write(self) -> bool:
        """Writes until the socket closes. Returns False if the client stops reading, or uvicorn gives it up.

        These errors stay inside, because a task that ends with one forms a cycle of references with it.
        """
        try:
            with suppress(WebSocketDisconnect):
                await self.queue.deliver(self._socket)
        except (TimeoutError, RuntimeError):
            return False
        return True

    async def _listen(self) -> None:
        deadline = asyncio.get_running_loop().call_later(limits.HELLO_SECONDS, self._require_hello)
        try:
            with self._closing_on_refusal():
                require_own_origin(self._socket)
                place = self._socket.app.state.sockets_limit.hold(client_address(self._socket))
                with place, self.connected(), self._until_next_hello:
                    await self._answer_frames()
        finally:
            # The code reaches the client only after a failure: otherwise the socket is already closing.
            self.queue.close(status.WS_1011_INTERNAL_ERROR)
            deadline.cancel()
            for task in self._restarts:
                task.cancel()
            # This breaks a cycle of references, so the conversation is freed without the garbage collector.
            del self.queue.restart

    async def _answer_frames(self) -> None:
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            self.limiter.spend(limits.FRAMES, id(self))
            async with self._answering:
                if self.queue.closing:
                    return
                if frame := self._read(received.get("text")):
                    await self.answer(frame)

    async def greet(self, hello: schemas.HelloFrame) -> None:
        self.limiter.spend(limits.REQUESTS, client_address(self._socket))
        self.proof, self._has_device = Proof(hello.token, hello.key), False
        await self._prove(self.proof)

    async def _prove(self, proof: Proof) -> None:
        caller = await identify(self._socket, proof, or_spectator=not self._has_device)
        self.queue.credential, self._has_device = caller.credential, caller.device is not None
        self._until_next_hello.close()
        if caller.device:
            self._until_next_hello.enter_context(self.players.sockets.holding(caller.device, self._restart))
        await self.welcome(caller, self._until_next_hello)

    def _restart(self) -> None:
        """Identifies and welcomes the caller again, as if the client had repeated its hello."""

        async def prove_again() -> None:
            async with self._answering:
                with self._closing_on_refusal():
                    if self.proof is not None and not self.queue.closing:
                        await self._prove(self.proof)

        task = asyncio.create_task(prove_again())
        self._restarts.add(task)
        task.add_done_callback(self._restarts.discard)

    @contextmanager
    def _closing_on_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.queue.dismiss(refusal)
        except Unavailable:
            self.queue.dismiss(unavailable())

    def _require_hello(self) -> None:
        if self.proof is None:
            self.queue.dismiss(Refusal("invalid_request", f"say hello within {limits.HELLO_SECONDS} s"))

    def _read(self, text: str | None) -> F | None:
        """Returns the parsed frame, or None after answering a ping or a malformed frame."""
        try:
            frame = self._parse(text)
        except Refusal as refusal:
            self.queue.refuse(refusal, _id_in(text))
            return None
        if type(frame) is not schemas.PingFrame:
            return frame
        status = self._socket.app.state.moderation.status
        notices = {name: status[name] for name in ("notice", "paused") if name in status}
        pong = cast(PongFrame, {"type": "pong", **self.games.server_time(), **notices})
        self.queue.send(encode_frame(pong))
        return None

    def _parse(self, text: str | None) -> F:
        if text is None:
            raise Refusal("invalid_request", "frames are text, not binary")
        encoded = text.encode()
        if len(encoded) > limits.MAX_FRAME_BYTES:
            raise Refusal("too_large", f"a frame may have {limits.MAX_FRAME_BYTES} bytes")
        limits.check_json_depth(encoded)
        try:
            return self.frames.validate_json(encoded)
        except ValidationError as error:
            raise invalid(error.errors(include_input=False)) from None


class _Named(msgspec.Struct):
    id: str


def _id_in(text: str | None) -> str | None:
    """Finds the id of a malformed request, so that the client can match the error to the request."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text or "", type=_Named).id[:64]
    return None
