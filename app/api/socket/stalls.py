"""Notices a write that a client has held up for too long."""

import asyncio
import time


class StallWatch:
    """Lets `timeout` expire once a `with` block of this watch has lasted so many seconds.

    One timer serves all writes of that period. A timeout for each would add an eighth to an action's CPU.
    """

    def __init__(self, timeout: asyncio.Timeout, seconds: float) -> None:
        self._timeout, self._seconds = timeout, seconds
        self._writing_since: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> None:
        self._writing_since = time.monotonic()
        self._timer = self._timer or asyncio.get_running_loop().call_later(self._seconds, self._check)

    def __exit__(self, *_: object) -> None:
        self._writing_since = None

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        self._timer = None
        if self._writing_since is None:
            return
        if (left := self._writing_since + self._seconds - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check)
        else:
            self._timeout.reschedule(0)
