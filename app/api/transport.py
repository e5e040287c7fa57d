"""How uvicorn carries the connections."""

import socket
from asyncio import BaseTransport, TimerHandle
from contextlib import suppress
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from app.settings import Settings

from .limits import MAX_FRAME_BYTES
from .observability.logs import log_config

STALL_SECONDS = 10
# Left alone, the kernel holds megabytes for a client that does not read, before the server learns of it.
_SEND_BUFFER_BYTES = 64 * 1024


class DroppingProtocol(WebSocketsSansIOProtocol):
    """Cuts off a client that does not read. A plain close would wait for it to read the rest, for ever."""

    _stalled: TimerHandle | None = None

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES
            )

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    async def send(self, message: Any) -> None:
        """A frame marked `more` waits for the next, so that a diff and its ack cost one system call."""
        if message.get("more") and self.conn.state is State.OPEN:
            self.conn.send_text(message["text"].encode())
        else:
            await super().send(message)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        "ws": DroppingProtocol,
        # A little over the limit gets an error frame; far over it is cut off unread, with code 1009.
        "ws_max_size": 8 * MAX_FRAME_BYTES,
        # Diffs are too small to gain from compression, whose buffers would double a socket's memory.
        "ws_per_message_deflate": False,
        # The protocol's own pings are answered even by a hidden tab whose timers sleep.
        "ws_ping_interval": 10,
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
