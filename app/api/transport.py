"""uvicorn's options, and changes to its HTTP and WebSocket protocols.

uvicorn does not document these classes, so pyproject.toml bounds its version. Before raising the bound, run
tests/api/test_transport.py and tests/faults.
"""

import logging
import socket
import struct
from asyncio import BaseTransport, TimerHandle, Transport
from collections import deque
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from app.settings import Settings

from .limits import MAX_FRAME_BYTES
from .observability.logs import log_config
from .socket.capacity import max_sockets, raise_file_limit

logger = logging.getLogger(__name__)

STALL_SECONDS = 10
# Left alone, the kernel holds megabytes for a client that does not read, before the server learns of it.
_SEND_BUFFER_BYTES = 64 * 1024
_MAX_CLOSING_SOCKETS = 32
_PING_STEP_SECONDS = 0.1
# For the database and for templates, however many connections come at once.
_LAST_FILES = 32
_NO_FILES_LEFT = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n"
    b"Retry-After: 5\r\n\r\n"
    b'{"error":{"code":"unavailable","message":"this server holds its limit of connections","retry_after":5}}'
)
_file_limit = cache(raise_file_limit)


def _files_in_use(transport: BaseTransport) -> int:
    """When the connection was made: a new descriptor gets the lowest free number."""
    return int(transport.get_extra_info("socket").fileno())


def _files_are_scarce(transport: BaseTransport) -> bool:
    """Idle connections get half of the files that sockets cannot take."""
    return _files_in_use(transport) >= (_file_limit() - max_sockets(_file_limit())) // 2


# Spectators get the same few frames, one after the other.
@lru_cache(maxsize=8)
def text_frame(text: str) -> bytes:
    """As a server sends it, by RFC 6455, section 5.2: whole, unmasked and uncompressed."""
    payload = text.encode()
    if (length := len(payload)) < 126:
        return struct.pack("!BB", 0x81, length) + payload
    if length < 65536:
        return struct.pack("!BBH", 0x81, 126, length) + payload
    return struct.pack("!BBQ", 0x81, 127, length) + payload


class HttpProtocol(HttpToolsProtocol):
    """Keeps no connection alive while files are scarce, and refuses one that would take the last files."""

    _warned_at: ClassVar[float] = float("-inf")

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if _files_in_use(transport) >= _file_limit() - _LAST_FILES:
            self._refuse()
        elif _files_are_scarce(transport):
            self.deadline = 0

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # As uvicorn does when a connection ends. The cycle would wait for the garbage collector.
        self.parser = None  # type: ignore[assignment]

    def _refuse(self) -> None:
        if self.loop.time() - self._warned_at > 60:
            HttpProtocol._warned_at = self.loop.time()
            logger.warning(
                "Refusing connections: raise the limit of %d open files (ulimit -n)", _file_limit()
            )
        self.transport.write(_NO_FILES_LEFT)
        self.transport.close()


class SocketProtocol(WebSocketsSansIOProtocol):
    """Cuts off a client that does not read. A plain close would wait for it to read the rest, for ever."""

    _closing: ClassVar[deque[BaseTransport]] = deque()
    _stalled: TimerHandle | None = None

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self._unsent: list[bytes] = []
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES
            )

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Its frame refers to the connection, and the cycle would wait for the garbage collector.
        self.conn.parser.close()

    def schedule_ping(self) -> None:
        """Those that are due at about the same time leave together, so that the process wakes up less."""
        assert self.ping_interval is not None
        due = self.loop.time() + self.ping_interval
        self.ping_timer = self.loop.call_at(due - due % _PING_STEP_SECONDS, self.send_keepalive_ping)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    async def send(self, message: Any) -> None:
        """A frame marked `more` waits for the next, so that a diff and its ack cost one system call."""
        if self._stalled:
            await self.writable.wait()
        if "more" in message and self.conn.state is State.OPEN and not self.transport.is_closing():
            self._unsent.append(text_frame(message["text"]))
            if not message["more"]:
                frames, self._unsent = self._unsent, []
                self.transport.write(b"".join(frames))
        else:
            await super().send(message)
            if message["type"] == "websocket.close" and not self.transport.is_closing():
                self._limit_closing_sockets()

    def _limit_closing_sockets(self) -> None:
        """Each holds its file for 10 s if its client does not answer the close."""
        if _files_are_scarce(self.transport):
            self._closing.append(self.transport)
            if len(self._closing) > _MAX_CLOSING_SOCKETS:
                self._closing.popleft().close()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
            self._stalled = None


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        "http": HttpProtocol,
        "ws": SocketProtocol,
        # A little over the limit gets an error frame; far over it is cut off unread, with code 1009.
        "ws_max_size": 8 * MAX_FRAME_BYTES,
        # Diffs are too small to gain from compression, whose buffers would double a socket's memory.
        "ws_per_message_deflate": False,
        # The protocol's own pings are answered even by a hidden tab whose timers sleep.
        "ws_ping_interval": 20,
        "ws_ping_timeout": 20,
        "forwarded_allow_ips": settings.trusted_proxies,
        # On a busy machine a worker needs longer than the usual 5 s to start, and would be killed for ever.
        "timeout_worker_healthcheck": 60,
        "timeout_graceful_shutdown": 8,
        "server_header": False,
        "access_log": False,
        "log_level": "warning",
        "log_config": log_config(settings),
    }
