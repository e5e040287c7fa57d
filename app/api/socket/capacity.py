"""Limits how many sockets a process holds, in all and for one address. Each socket takes an open file."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.games.model.refusal import Refusal

logger = logging.getLogger(__name__)

MAX_SOCKETS = 20_000
MAX_SOCKETS_PER_ADDRESS = 1000
# Sockets leave this many files to the database, worker processes, HTTP requests and refused sockets.
_RESERVED_FILES = 256
_WANTED_FILES = 65_536


def raise_file_limit() -> int:
    """Raises the process's limit of open files as far as is allowed and useful, and returns it."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_WANTED_FILES if each == resource.RLIM_INFINITY else each for each in limits)
    # Some versions of macOS allow at most 10,240 files, whatever the hard limit says.
    for wanted in (min(hard, _WANTED_FILES), min(hard, 10_240)):
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))
                return wanted
    return soft


class SocketsLimit:
    def __init__(self, files: int, *, per_address: bool) -> None:
        """`files` is the process's limit of open files."""
        self._per_address = per_address
        self._sockets: Counter[str] = Counter()
        self._files = files
        self._max_sockets = min(MAX_SOCKETS, max(files - _RESERVED_FILES, files // 2))
        self._warned_at = float("-inf")
        self.open_sockets = 0

    def require_room(self) -> None:
        """Raises a Refusal if the process can take no further socket."""
        if self.open_sockets < self._max_sockets:
            return
        reason = f"this server holds its limit of {self._max_sockets} sockets"
        if time.monotonic() - self._warned_at > 60:
            self._warned_at = time.monotonic()
            advice = f"; raise its limit of {self._files} open files (ulimit -n)"
            logger.warning(
                "Refusing sockets: %s%s", reason, advice if self._max_sockets < MAX_SOCKETS else ""
            )
        raise Refusal("unavailable", reason, retry_after=5)

    @contextmanager
    def hold(self, address: str) -> Iterator[None]:
        """Counts one socket during the `with` block. Raises a Refusal if there is no room for it."""
        self.require_room()
        if self._per_address and self._sockets[address] >= MAX_SOCKETS_PER_ADDRESS:
            raise Refusal(
                "rate_limited", f"one address may hold {MAX_SOCKETS_PER_ADDRESS} sockets", retry_after=5
            )
        self._sockets[address] += 1
        self.open_sockets += 1
        try:
            yield
        finally:
            self.open_sockets -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]
