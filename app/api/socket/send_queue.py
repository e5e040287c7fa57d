"""Frames on their way to one socket. Whoever sends them never waits for the client."""

import asyncio
from collections import deque
from collections.abc import Callable

from starlette.types import Send

from app.api.statuses import status_of
from app.games.live.rooms import encode_frame
from app.games.model.game import Credential
from app.games.model.refusal import Refusal
from app.games.views.wire import ErrorFrame

MAX_WAITING_FRAMES = 1000
_TRY_AGAIN_LATER = 1013
_SPECTATORS_PER_ROUND = 16
# After a crowd has been served, its next frames wait, so that several of them share a system call.
_PAUSE_SECONDS_PER_SPECTATOR = 0.0005
_LONGEST_PAUSE_SECONDS = 0.25


class Sender:
    """Sends for all sockets, in rounds: all that is urgent, then to a few spectators.

    A round is one task. If a client that does not read holds it up, the next round serves the others.
    """

    def __init__(self) -> None:
        self._urgent: deque[SendQueue] = deque()
        self._spectators: deque[SendQueue] = deque()
        self._paused: list[SendQueue] = []
        self._paused_until = 0.0
        self._rounds: set[asyncio.Task[None]] = set()
        self._is_idle = True

    def add(self, queue: "SendQueue", *, can_wait: bool) -> None:
        if can_wait:
            if not self._paused:
                asyncio.get_running_loop().call_at(self._paused_until, self._end_pause)
            self._paused.append(queue)
        else:
            self._urgent.append(queue)
            if self._is_idle:
                self._begin_round()

    def _end_pause(self) -> None:
        pause = min(_LONGEST_PAUSE_SECONDS, len(self._paused) * _PAUSE_SECONDS_PER_SPECTATOR)
        self._paused_until = asyncio.get_running_loop().time() + pause
        self._spectators += self._paused
        self._paused = []
        if self._is_idle:
            self._begin_round()

    def _begin_round(self) -> None:
        self._is_idle = not (self._urgent or self._spectators)
        if not self._is_idle:
            task = asyncio.create_task(self._round())
            self._rounds.add(task)
            task.add_done_callback(self._rounds.discard)

    async def _round(self) -> None:
        asyncio.get_running_loop().call_soon(self._begin_round)
        while self._urgent:
            await self._urgent.popleft().flush()
        for _ in range(_SPECTATORS_PER_ROUND):
            if not self._spectators:
                break
            await self._spectators.popleft().flush()


class SendQueue:
    __slots__ = (
        "_close_code",
        "_drained",
        "_frames",
        "_is_due",
        "_send",
        "_sender",
        "credential",
        "restart",
    )

    def __init__(self, send: Send, sender: Sender, restart: Callable[[], None]) -> None:
        self.credential: Credential | None = None
        self.restart = restart
        self._send = send
        self._sender = sender
        self._frames: list[str] = []
        # From when it is handed to the sender until its flush ends.
        self._is_due = False
        self._drained: asyncio.Event | None = None
        self._close_code: int | None = None

    @property
    def closing(self) -> bool:
        return self._close_code is not None

    def send(self, frame: str, *, can_wait: bool = False) -> None:
        if self._close_code is not None:
            return
        if len(self._frames) >= MAX_WAITING_FRAMES:
            # The client has stopped reading. If it comes back, it gets a snapshot.
            self._frames.clear()
            self._close_code = _TRY_AGAIN_LATER
            return
        self._frames.append(frame)
        if not self._is_due:
            self._is_due = True
            self._sender.add(self, can_wait=can_wait)

    def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        frame: ErrorFrame = {"type": "error", "error": refusal.as_json()}
        self.send(encode_frame(frame if request_id is None else {**frame, "id": request_id}))

    def dismiss(self, refusal: Refusal) -> None:
        """Says why, and closes."""
        self.refuse(refusal)
        self._close_code = self._close_code or 4000 + status_of(refusal)

    async def drain(self) -> None:
        if self._is_due:
            self._drained = asyncio.Event()
            await self._drained.wait()

    async def flush(self) -> None:
        """For the sender."""
        try:
            while frames := self._frames:
                self._frames, left = [], len(frames)
                for frame in frames:
                    left -= 1
                    await self._send({"type": "websocket.send", "text": frame, "more": left > 0})
            if self._close_code is not None:
                await self._send({"type": "websocket.close", "code": self._close_code})
        except (RuntimeError, OSError):
            # Servers raise one of these for a send after either side's close.
            pass
        finally:
            self._is_due = False
            if self._drained:
                self._drained.set()
