"""Simulates a slow line on loopback, since Chromium's throttling spares WebSockets and new connections."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

HOST = "127.0.0.1"
ROUND_TRIP_SECONDS = 0.150
DOWN_BITS_PER_SECOND = 1_600_000
UP_BITS_PER_SECOND = 750_000
_PACKET_BYTES = 1460


class _Direction:
    """Carries the packets of all connections in one direction, one at a time."""

    def __init__(self, bits_per_second: int) -> None:
        self._seconds_per_byte = 8 / bits_per_second
        self._free_at = 0.0
        self.bytes = 0

    async def carry(self, source: asyncio.StreamReader, target: asyncio.StreamWriter, start: float) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await source.read(_PACKET_BYTES):
                await asyncio.sleep(start - loop.time())
                self.bytes += len(packet)
                duration = len(packet) * self._seconds_per_byte
                self._free_at = sent_at = max(self._free_at, loop.time()) + duration
                loop.call_at(sent_at + ROUND_TRIP_SECONDS / 2, _deliver, target, packet)
                # The loop stays one packet ahead, so that a late timer does not leave the line idle.
                await asyncio.sleep(sent_at - duration - loop.time())
        loop.call_at(max(self._free_at, loop.time()) + ROUND_TRIP_SECONDS, target.close)


def _deliver(target: asyncio.StreamWriter, packet: bytes) -> None:
    if not target.is_closing():
        target.write(packet)


class Line:
    """Leads from `port` to a server's port. A new connection costs one round trip, as TCP's does."""

    def __init__(self, server_port: int) -> None:
        self.port = 0
        self.down, self.up = _Direction(DOWN_BITS_PER_SECOND), _Direction(UP_BITS_PER_SECOND)
        self._server_port = server_port
        self._writers: list[asyncio.StreamWriter] = []
        self._loop = asyncio.new_event_loop()

    async def _connect(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        opened_at = self._loop.time() + ROUND_TRIP_SECONDS
        from_server, to_server = await asyncio.open_connection(HOST, self._server_port)
        self._writers += [to_browser, to_server]
        await asyncio.gather(
            self.up.carry(from_browser, to_server, opened_at), self.down.carry(from_server, to_browser, 0)
        )

    async def _hang_up(self) -> None:
        while self._writers:
            self._writers.pop().close()
        await asyncio.sleep(ROUND_TRIP_SECONDS)

    def hang_up(self) -> None:
        """Closes all connections, as the time between two visits does."""
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()

    @contextmanager
    def running(self) -> Iterator["Line"]:
        listener = self._loop.run_until_complete(asyncio.start_server(self._connect, HOST, 0))
        self.port = listener.sockets[0].getsockname()[1]
        thread = threading.Thread(target=self._loop.run_forever)
        thread.start()
        try:
            yield self
        finally:
            self._loop.call_soon_threadsafe(listener.close)
            self.hang_up()
            self._loop.call_soon_threadsafe(self._loop.stop)
            thread.join()
            self._loop.close()
