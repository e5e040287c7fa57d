"""Proxies TCP between two loopback ports, so that connections can be cut, slowed down or left half open."""

import asyncio
from contextlib import suppress


class Line:
    def __init__(self, *writers):
        self.writers = writers
        # On a dead line, neither data nor a close gets through, and neither end is told.
        self.dead = False

    def abort(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    def __init__(self, target_port, rng):
        self.longest_delay = 0
        self._target_port = target_port
        self._rng = rng
        self._lines = set()

    async def start(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def stop(self):
        self._listener.close()
        await self.cut()

    async def cut(self):
        while self._lines:
            self._lines.pop().abort()

    async def go_silent(self):
        """Silences the connections that are open now. New connections work."""
        for line in self._lines:
            line.dead = True

    async def _serve(self, near_reader, near_writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        except OSError:
            near_writer.transport.abort()
            return
        line = Line(near_writer, far_writer)
        self._lines.add(line)
        await asyncio.gather(
            self._carry(line, near_reader, far_writer), self._carry(line, far_reader, near_writer)
        )
        self._lines.discard(line)

    async def _carry(self, line, reader, writer):
        with suppress(OSError):
            # A slow line also breaks frames apart.
            while data := await reader.read(self._rng.randint(50, 1500) if self.longest_delay else 65536):
                if self.longest_delay:
                    await asyncio.sleep(self._rng.uniform(0, self.longest_delay))
                if not line.dead and not writer.is_closing():
                    writer.write(data)
        if not line.dead:
            writer.close()
