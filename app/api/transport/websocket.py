"""A WebSocket connection, for uvicorn's option `ws`. It speaks as much of ASGI as the application does."""

import asyncio
import logging
import socket
from collections import deque
from contextlib import suppress
from typing import Any, ClassVar, cast

from starlette.types import Message, Scope
from uvicorn import Config
from uvicorn.server import ServerState

from app.api.limits import MAX_FRAME_BYTES

from . import frames, handshake
from .files import are_scarce, files_in_use

logger = logging.getLogger(__name__)

# A client that does not read, or does not answer a close, is cut off after this time.
STALL_SECONDS = 10
# Unlike the application's pings, these are answered even by a hidden tab whose timers sleep.
PING_SECONDS = 20
# Pings that are due at about the same time leave together, so that the process wakes up less.
_PING_STEP_SECONDS = 0.1
_PING = frames.encode(frames.PING, b"")
# A little over the application's limit gets an error frame; far over it is cut off unread.
_MAX_MESSAGE_BYTES = 8 * MAX_FRAME_BYTES
# Left alone, the kernel holds megabytes for a client that does not read, before the server learns of it.
_SEND_BUFFER_BYTES = 64 * 1024
_MAX_CLOSING_SOCKETS = 32
_NORMAL, _ABNORMAL, _SERVER_ERROR, _RESTART = 1000, 1006, 1011, 1012


class SocketProtocol(asyncio.Protocol):
    _closing: ClassVar[deque[asyncio.Transport]] = deque()
    _transport: asyncio.Transport

    def __init__(self, config: Config, server_state: ServerState, app_state: dict[str, Any]) -> None:
        self._config, self._server, self._app_state = config, server_state, app_state
        self._loop = asyncio.get_running_loop()
        self._parser = frames.Parser(_MAX_MESSAGE_BYTES)
        # The handshake's answer: None until the request is read, and empty once it is sent.
        self._acceptance: bytes | None = None
        self._received: deque[Message] = deque([{"type": "websocket.connect"}])
        self._arrival: asyncio.Future[None] | None = None
        self._is_reading = True
        self._unsent = b""
        # Set while the client's buffers are full.
        self._writable: asyncio.Future[None] | None = None
        self._close_code: int | None = None
        self._has_answered = True
        # For the next ping, or for cutting the client off.
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server.connections.add(cast(Any, self))
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES
            )

    def connection_lost(self, _: Exception | None) -> None:
        self._server.connections.discard(cast(Any, self))
        self._end(_ABNORMAL)
        self.resume_writing()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def data_received(self, data: bytes) -> None:
        if self._acceptance is None:
            self._open(data)
            return
        self._has_answered = True
        for opcode, content in self._parser.feed(data):
            if opcode == frames.CLOSE:
                self._close(cast(int, content))
                self._transport.close()
                return
            if self._close_code is None:
                if opcode <= frames.BINARY:
                    kind = "text" if opcode == frames.TEXT else "bytes"
                    self._received.append({"type": "websocket.receive", kind: content})
                elif opcode == frames.PING and not self._writable:
                    self._transport.write(frames.encode(frames.PONG, cast(bytes, content)))
        if self._parser.failure:
            self._close(self._parser.failure)
            self._transport.close()
        elif self._received:
            self._wake_receiver()
            if len(self._received) > 1 and self._close_code is None:
                self._is_reading = False
                self._transport.pause_reading()

    def pause_writing(self) -> None:
        self._writable = self._loop.create_future()
        self._cut_off_soon()

    def resume_writing(self) -> None:
        if writable := self._writable:
            self._writable = None
            writable.set_result(None)
            if self._close_code is None:
                self._ping_later()

    def retire(self, within: float) -> None:
        """uvicorn asks this of every connection when a worker is to be replaced. A socket stays."""

    def shutdown(self) -> None:
        self._close(_RESTART)
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()

    async def receive(self) -> Message:
        while not self._received:
            if self._close_code is not None:
                return {"type": "websocket.disconnect", "code": self._close_code}
            if not self._is_reading:
                self._resume_reading()
            self._arrival = self._loop.create_future()
            await self._arrival
        return self._received.popleft()

    async def send(self, message: Message) -> None:
        """A frame marked `more` waits for the next, so that a diff and its ack cost one system call."""
        if self._writable:
            await asyncio.shield(self._writable)
        if self._close_code is not None or self._transport.is_closing():
            raise ConnectionResetError("the socket is closed")
        if (text := message.get("text")) is not None:
            self._unsent += frames.encode(frames.TEXT, text.encode())
            if not message.get("more"):
                unsent, self._unsent = self._unsent, b""
                self._transport.write(unsent)
        elif message["type"] == "websocket.accept" and self._acceptance:
            self._transport.write(self._acceptance)
            self._acceptance = b""
            self._ping_later()
        elif message["type"] == "websocket.close":
            self._close(message.get("code", _NORMAL))
        else:
            raise NotImplementedError(f"this server does not send {message['type']} here")

    def _open(self, request: bytes) -> None:
        if (opening := handshake.read(request, self._transport, self._config.root_path)) is None:
            self._transport.write(handshake.BAD_REQUEST)
            self._transport.close()
            return
        scope, self._acceptance = opening
        task = self._loop.create_task(self._serve({**scope, "state": self._app_state.copy()}))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _serve(self, scope: Scope) -> None:
        try:
            await self._config.loaded_app(scope, self.receive, self.send)
        except Exception:
            # A send after the client has left fails, and that is no fault.
            if self._close_code is None and not self._transport.is_closing():
                logger.exception("A socket failed")
                self._close(_SERVER_ERROR)
        finally:
            self._close(_NORMAL)

    def _end(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._wake_receiver()

    def _close(self, code: int) -> None:
        """Tells the client, which then has some time to answer."""
        if self._close_code is not None:
            return
        self._end(code)
        if self._transport.is_closing():
            return
        if self._acceptance:
            self._transport.write(handshake.FORBIDDEN)
            self._transport.close()
            return
        self._transport.write(frames.encode_close(code))
        self._resume_reading()
        self._cut_off_soon()
        if not self._transport.is_closing() and are_scarce(files_in_use(self._transport)):
            self._closing.append(self._transport)
            if len(self._closing) > _MAX_CLOSING_SOCKETS:
                self._closing.popleft().close()

    def _wake_receiver(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def _resume_reading(self) -> None:
        self._is_reading = True
        self._transport.resume_reading()

    def _ping(self) -> None:
        if not self._has_answered:
            self._close(_SERVER_ERROR)
            self._transport.abort()
        elif not self._transport.is_closing():
            self._has_answered = False
            self._ping_later()
            self._transport.write(_PING)

    def _ping_later(self) -> None:
        due = self._loop.time() + PING_SECONDS
        self._set_timer(self._loop.call_at(due - due % _PING_STEP_SECONDS, self._ping))

    def _cut_off_soon(self) -> None:
        self._set_timer(self._loop.call_later(STALL_SECONDS, self._transport.abort))

    def _set_timer(self, timer: asyncio.TimerHandle) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = timer
