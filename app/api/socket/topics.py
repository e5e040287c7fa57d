"""Serves the WebSocket of pages and bots that follow something other than one game."""

from contextlib import AbstractContextManager, ExitStack, nullcontext

from fastapi import APIRouter, WebSocket

from app.api import schemas
from app.games.model.refusal import Refusal
from app.players.identity.model import Caller, no_key
from app.players.identity.service import topic_of

from .conversation import Conversation

router = APIRouter()


@router.websocket("/api/live")
async def topics_socket(socket: WebSocket) -> None:
    await TopicsConversation(socket).run()


class TopicsConversation(Conversation[schemas.TopicsFrame]):
    """Each hello replaces the topics of the last. If one topic is refused, the others are still followed."""

    frames = schemas.TOPICS_FRAMES
    _names: frozenset[str] = frozenset()

    def connected(self) -> AbstractContextManager[object]:
        return nullcontext()

    async def answer(self, frame: schemas.TopicsFrame) -> None:
        if isinstance(frame, schemas.TopicsHelloFrame):
            self._names = frozenset(frame.topics)
            await self.greet(frame)

    async def welcome(self, caller: Caller, until_next: ExitStack) -> None:
        topics = self._socket.app.state.topics
        for name in sorted(self._names):
            if name == "me" and caller.player is None:
                self.queue.refuse(no_key(), name)
            elif name != "me" and not topics.knows(name):
                self.queue.refuse(Refusal("not_found", "there is no such topic"), name)
            else:
                topic = topic_of(caller.player.id) if name == "me" and caller.player else name
                topics.follow(topic, self.queue, name, caller.player.id if caller.player else "")
                until_next.callback(topics.leave, topic, self.queue)
