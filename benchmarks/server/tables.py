"""Plays one game over both its players' sockets, in this server's protocol."""

import asyncio
import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import msgspec

from .wire import Socket, post


class Table(ABC):
    """`act` plays one random legal action, and is done when both players have their update."""

    def __init__(self, port: int, rng: random.Random) -> None:
        self.port = port
        self.rng = rng
        self.over = False
        # Only the updates to the player who did not act are measured.
        self.update_sizes: list[int] = []
        self.sockets = [
            Socket(partial(self._receive, seat), partial(self._fail, "closed")) for seat in (0, 1)
        ]
        self._acting = 0
        self._missing = 0
        self._arrival: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @abstractmethod
    async def open(self) -> Self: ...

    @abstractmethod
    def act(self) -> asyncio.Future[None]: ...

    @abstractmethod
    def _receive(self, seat: int, text: bytes) -> None: ...

    def close(self) -> None:
        for socket in self.sockets:
            socket.close()

    def _expect(self, count: int = 2) -> asyncio.Future[None]:
        if self._arrival.done():
            # This raises if something went wrong while nobody waited.
            self._arrival.result()
        self._missing = count
        self._arrival = asyncio.get_running_loop().create_future()
        return self._arrival

    def _arrive(self) -> None:
        self._missing -= 1
        if not self._missing and not self._arrival.done():
            self._arrival.set_result(None)

    def _count_update(self, seat: int, text: bytes) -> None:
        if seat != self._acting:
            self.update_sizes.append(len(text))
        self._arrive()

    def _fail(self, cause: object) -> None:
        if self._arrival.done():
            self._arrival = asyncio.get_running_loop().create_future()
        self._arrival.set_exception(ConnectionError(cause))


class _Threats(msgspec.Struct):
    kings: list[str] | None = None


class _View(msgspec.Struct):
    """Holds what a random player needs of a view or a patch."""

    version: int = 0
    status: str = ""
    actor: str | None = None
    turn_number: int = 0
    legal: list[str] | None = None
    threats: _Threats | None = None


class _Frame(msgspec.Struct):
    type: str
    view: _View | None = None
    patch: _View | None = None


_decode = msgspec.json.Decoder(_Frame).decode

# A policy narrows the legal actions, given the squares of the kings that can be captured.
Policy = Callable[[list[str], list[str]], list[str]]


def spare_kings(legal: list[str], kings: list[str]) -> list[str]:
    return [action for action in legal if not any(square in action[2:] for square in kings)] or legal


class GambleTable(Table):
    """`settings` is the body that creates the game."""

    def __init__(
        self,
        port: int,
        rng: random.Random,
        policy: Policy | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(port, rng)
        self.id = ""
        self._token = ""
        self.version = 0
        self.turn_number = 0
        self._policy = policy
        self._settings = settings or {}
        self._actor = 0
        self._legal: list[list[str]] = [[], []]
        self._kings: list[str] = []

    async def open(self) -> Self:
        white = await post(self.port, "/api/games", {"name": "Fox", "color": "white", **self._settings})
        black = await post(self.port, f"/api/games/{white['id']}/join", {"name": "Owl"})
        self._token = white["token"]
        return await self.connect(white["id"], {"token": white["token"]}, {"token": black["token"]})

    async def connect(self, game_id: str, *proofs: dict[str, str]) -> Self:
        """Connects to a game that has started, with White's and Black's token or key."""
        self.id = game_id
        snapshots = self._expect()
        for socket, proof in zip(self.sockets, proofs, strict=True):
            await socket.open(self.port, f"/api/games/{self.id}/ws")
            socket.send(msgspec.json.encode({"type": "hello", **proof}))
        await snapshots
        return self

    def act(self) -> asyncio.Future[None]:
        self._acting = self._actor
        legal = self._legal[self._actor]
        action = self.rng.choice(self._policy(legal, self._kings) if self._policy else legal)
        request_id = self.rng.getrandbits(64)
        frame = f'{{"type":"action","id":"{request_id:x}","version":{self.version},"action":"{action}"}}'
        self.sockets[self._actor].send(frame.encode())
        return self._expect()

    async def resign(self) -> None:
        """Resigns as White. The game must have been made by `open`."""
        await post(self.port, f"/api/games/{self.id}/resign", {}, self._token, scheme="Bearer")

    def _receive(self, seat: int, text: bytes) -> None:
        frame = _decode(text)
        if frame.type == "error":
            self._fail(text)
        if (news := frame.patch or frame.view) is None or not news.version:
            return
        self.version = news.version
        self.turn_number = news.turn_number or self.turn_number
        self.over = self.over or news.status == "over"
        if news.actor:
            self._actor = int(news.actor == "black")
        if news.legal:
            self._legal[seat] = news.legal
        if news.threats and news.threats.kings is not None:
            self._kings = news.threats.kings
        if frame.patch:
            self._count_update(seat, text)
        else:
            self._arrive()
