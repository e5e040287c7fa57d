"""Queues the frames for one socket, so that whoever sends a frame never waits for the client."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import closing

from fastapi import WebSocket, status

from app.api import limits
from app.api.statuses import status_of
from app.games.live.rooms import encode_frame
from app.games.model.game import Credential
from app.games.model.refusal import Refusal
from app.games.views.wire import ErrorFrame

from .stalls import StallWatch


class SendQueue:
    """Is the `Viewer` of a game's room, or the `Follower` of a topic."""

    def __init__(self, spectators: limits.Throttle, restart: Callable[[], None]) -> None:
        """All sockets share the throttle `spectators`, which keeps a crowd from holding up players."""
        self.credential: Credential | None = None
        self.restart = restart
        self._spectators = spectators
        self._frames: deque[str] = deque()
        self._has_news = asyncio.Event()
        self._is_urgent = False
        self._close_code: int | None = None

    @property
    def closing(self) -> bool:
        return self._close_code is not None

    def send(self, frame: str, *, can_wait: bool = False) -> None:
        """Queues a frame. One that `can_wait` lets the urgent frames of other sockets go first."""
        if len(self._frames) >= limits.MAX_WAITING_FRAMES:
            # The client has fallen too far behind. It gets a snapshot when it connects again.
            self._frames.clear()
            self.close(status.WS_1013_TRY_AGAIN_LATER)
        if not self.closing:
            self._frames.append(frame)
            self._is_urgent |= not can_wait
            self._has_news.set()

    def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        frame: ErrorFrame = {"type": "error", "error": refusal.as_json()}
        self.send(encode_frame(frame if request_id is None else {**frame, "id": request_id}))

    def dismiss(self, refusal: Refusal) -> None:
        """Sends the refusal, and then closes the socket."""
        self.refuse(refusal)
        self.close(4000 + status_of(refusal))

    def close(self, code: int) -> None:
        """Closes the socket after the frames that are queued. Only the first code counts."""
        self._close_code = self._close_code or code
        self._has_news.set()

    async def deliver(self, socket: WebSocket) -> None:
        """Writes the frames until the queue is closed. Raises TimeoutError if the client stops reading."""
        async with asyncio.timeout(None) as timeout:
            with closing(StallWatch(timeout, limits.STALL_SECONDS)) as writing:
                await self._write_frames(socket, writing)

    async def _write_frames(self, socket: WebSocket, writing: StallWatch) -> None:
        while self._frames or self._close_code is None:
            await self._has_news.wait()
            if not self._is_urgent:
                await self._spectators.wait()
            while self._frames:
                with writing:
                    await socket.send_text(self._frames.popleft())
            self._has_news.clear()
            self._is_urgent = False
        with writing:
            await socket.close(self._close_code)
