"""Plays one game over both its players' sockets, in boardgame.io's protocol: Socket.IO over a WebSocket."""

import asyncio
from typing import Self

import msgspec

from .tables import Table
from .wire import post

# These numbers must match those in ../boardgame_io/server.cjs.
_MOVES_PER_TURN = 4
_MOVES_PER_GAME = 400


class BoardgameTable(Table):
    _match = ""
    _moves = 0
    _credentials: list[str]

    async def open(self) -> Self:
        self._match = (await post(self.port, "/games/toy/create", {"numPlayers": 2}))["matchID"]
        self._credentials = []
        for seat, name in enumerate(("Fox", "Owl")):
            body = {"playerID": str(seat), "playerName": name}
            joined = await post(self.port, f"/games/toy/{self._match}/join", body)
            self._credentials.append(joined["playerCredentials"])
        for seat, socket in enumerate(self.sockets):
            connected = self._expect(1)
            await socket.open(self.port, "/socket.io/?EIO=4&transport=websocket")
            socket.send(b"40/toy,")
            await connected
            # The server announces a player only after adding their socket to the game.
            admitted = self._expect(seat + 1)
            self._emit(seat, "sync", self._match, str(seat), self._credentials[seat], 2)
            await admitted
        return self

    def act(self) -> asyncio.Future[None]:
        seat = self._acting = self._moves // _MOVES_PER_TURN % 2
        move = {
            "type": "step",
            "args": [self.rng.getrandbits(16)],
            "playerID": str(seat),
            "credentials": self._credentials[seat],
        }
        self._emit(
            seat, "update", {"type": "MAKE_MOVE", "payload": move}, self._moves, self._match, str(seat)
        )
        self._moves += 1
        self.over = self._moves == _MOVES_PER_GAME
        return self._expect()

    def _emit(self, seat: int, *event: object) -> None:
        self.sockets[seat].send(b"42/toy," + msgspec.json.encode(event))

    def _receive(self, seat: int, text: bytes) -> None:
        if text.startswith(b'42/toy,["patch"'):
            self._count_update(seat, text)
        elif text.startswith((b"40/toy,", b'42/toy,["matchData"')):
            self._arrive()
        elif text == b"2":
            self.sockets[seat].send(b"3")
