"""Frames on their way to one socket. Whoever sends them never waits for the client."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.api.statuses import status_of
from app.games.live.rooms import encode_frame
from app.games.model.game import Credential
from app.games.model.refusal import Refusal
from app.games.views.wire import ErrorFrame

MAX_WAITING_FRAMES = 1000
_TRY_AGAIN_LATER = 1013
_SPECTATOR_FRAMES_PER_ROUND = 16


class SlowLane:
    """Lets spectators' frames out a few at a time, so that players are served in between."""

    def __init__(self) -> None:
        self._waiting: deque[SendQueue] = deque()

    def join(self, queue: "SendQueue") -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._round)
        self._waiting.append(queue)

    def _round(self) -> None:
        budget = _SPECTATOR_FRAMES_PER_ROUND
        while self._waiting and budget > 0:
            budget -= self._waiting.popleft().start_flushing()
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._round)


class SendQueue:
    __slots__ = (
        "_close_code",
        "_flusher",
        "_frames",
        "_lane",
        "_scheduled",
        "_socket",
        "credential",
        "restart",
    )

    def __init__(self, socket: WebSocket, lane: SlowLane, restart: Callable[[], None]) -> None:
        self.credential: Credential | None = None
        self.restart = restart
        self._socket = socket
        self._lane = lane
        self._frames: list[str] = []
        self._scheduled = False
        self._flusher: asyncio.Task[None] | None = None
        self._close_code: int | None = None

    @property
    def closing(self) -> bool:
        return self._close_code is not None

    def send(self, frame: str) -> None:
        if self._close_code is not None:
            return
        if len(self._frames) >= MAX_WAITING_FRAMES:
            # The client has stopped reading. If it comes back, it gets a snapshot.
            self._frames.clear()
            self._close_code = _TRY_AGAIN_LATER
            return
        self._frames.append(frame)
        if not self._scheduled:
            self._scheduled = True
            if self.credential is None:
                self._lane.join(self)
            else:
                self.start_flushing()

    def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        frame: ErrorFrame = {"type": "error", "error": refusal.as_json()}
        self.send(encode_frame(frame if request_id is None else {**frame, "id": request_id}))

    def dismiss(self, refusal: Refusal) -> None:
        """Says why, and closes."""
        self.refuse(refusal)
        self._close_code = self._close_code or 4000 + status_of(refusal)

    def start_flushing(self) -> int:
        """Returns how many frames are about to go."""
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return len(self._frames)

    async def drain(self) -> None:
        self.start_flushing()
        if self._flusher:
            await self._flusher

    async def _flush(self) -> None:
        # Starlette raises RuntimeError for a send after either side's close.
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self._frames:
                frames, self._frames = self._frames, []
                for place, frame in enumerate(frames, 1):
                    await self._socket.send(
                        {"type": "websocket.send", "text": frame, "more": place < len(frames)}
                    )
            if self._close_code is not None:
                await self._socket.close(self._close_code)
        self._scheduled = False
        self._flusher = None
