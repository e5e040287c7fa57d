"""How uvicorn carries the connections."""

from asyncio import TimerHandle
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.settings import Settings

from .limits import MAX_FRAME_BYTES

STALL_SECONDS = 10


class DroppingProtocol(WebSocketsSansIOProtocol):
    """Cuts off a client that does not read. A plain close would wait for it to read the rest, for ever."""

    _stalled: TimerHandle | None = None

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
        "timeout_graceful_shutdown": 8,
        "server_header": False,
        "access_log": False,
        "log_level": "warning",
    }
