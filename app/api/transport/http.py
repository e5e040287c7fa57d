"""uvicorn's HTTP protocol, for a process that is short of files.

It parses with h11, since httptools drops the body of a request that offers `Upgrade: h2c`.

uvicorn does not document this class, so pyproject.toml bounds its version. Before raising the bound, run
tests/api/transport and tests/faults.
"""

import logging
from asyncio import Transport
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

from .files import are_scarce, file_limit, files_in_use

logger = logging.getLogger(__name__)

# For the database and for templates, however many connections come at once.
_LAST_FILES = 32
_NO_FILES_LEFT = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n"
    b"Retry-After: 5\r\n\r\n"
    b'{"error":{"code":"unavailable","message":"this server holds its limit of connections","retry_after":5}}'
)


class HttpProtocol(H11Protocol):
    """Keeps no connection alive while files are scarce, and refuses one that would take the last files."""

    _warned_at: ClassVar[float] = float("-inf")

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if (in_use := files_in_use(transport)) >= file_limit() - _LAST_FILES:
            self._refuse()
        elif are_scarce(in_use):
            self.deadline = 0

    def _refuse(self) -> None:
        if self.loop.time() - self._warned_at > 60:
            HttpProtocol._warned_at = self.loop.time()
            logger.warning("Refusing connections: raise the limit of %d open files (ulimit -n)", file_limit())
        self.transport.write(_NO_FILES_LEFT)
        self.transport.close()
