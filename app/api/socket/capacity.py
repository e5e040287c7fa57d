"""How many sockets a process holds, in all and for one address."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from app.games.model.refusal import Refusal

MAX_SOCKETS = 20_000
MAX_SOCKETS_PER_ADDRESS = 1000


class SocketsLimit:
    def __init__(self, *, per_address: bool) -> None:
        self._per_address = per_address
        self._sockets: Counter[str] = Counter()
        self.open_sockets = 0

    @contextmanager
    def hold(self, address: str) -> Iterator[None]:
        if self.open_sockets >= MAX_SOCKETS:
            raise Refusal(
                "unavailable", f"this server holds its limit of {MAX_SOCKETS} sockets", retry_after=5
            )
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
