"""Serves the WebSocket of a game."""

from collections.abc import Awaitable
from contextlib import AbstractContextManager, ExitStack

from fastapi import APIRouter, WebSocket

from app.api import limits, schemas
from app.errors import Unavailable
from app.games.live.rooms import encode_frame
from app.games.model.refusal import Refusal, unavailable
from app.players.identity.model import Caller

from .conversation import Conversation

router = APIRouter()


@router.websocket("/api/games/{game_id}/ws")
async def game_socket(socket: WebSocket, game_id: str) -> None:
    await GameConversation(socket, game_id).run()


class GameConversation(Conversation[schemas.Frame]):
    frames = schemas.FRAMES

    def __init__(self, socket: WebSocket, game_id: str) -> None:
        super().__init__(socket)
        self._game_id = game_id

    def connected(self) -> AbstractContextManager[object]:
        return self.games.connected(self._game_id, self.queue)

    async def welcome(self, caller: Caller, until_next: ExitStack) -> None:
        await self.games.watch(self._game_id, self.queue)

    async def answer(self, frame: schemas.Frame) -> None:
        if frame.type == "hello":
            await self.greet(frame)
        elif frame.type != "ping":
            try:
                version = await self._carry_out(frame)
            except Refusal as refusal:
                self.queue.refuse(refusal, frame.id)
            except Unavailable:
                self.queue.refuse(unavailable(), frame.id)
            else:
                self.queue.send(encode_frame({"type": "ack", "id": frame.id, "version": version}))

    def _carry_out(
        self, frame: schemas.ActionFrame | schemas.UndoFrame | schemas.ChatFrame
    ) -> Awaitable[int]:
        if self.proof is None:
            raise Refusal("invalid_request", "the first frame is hello")
        game_id, credential = self._game_id, self.queue.credential
        if frame.type == "chat":
            self.limiter.spend_for_seat(limits.CHAT, game_id, credential)
            return self.games.say(game_id, credential, frame.id, frame.text)
        if frame.type == "undo":
            self.limiter.spend_for_seat(limits.ACTIONS, game_id, credential, frame.steps)
            return self.games.undo(game_id, credential, frame.id, frame.version, frame.steps)
        actions = frame.in_order
        self.limiter.spend_for_seat(limits.ACTIONS, game_id, credential, len(actions))
        return self.games.act(game_id, credential, frame.id, frame.version, actions, frame.think_ms)
