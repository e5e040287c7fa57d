"""Keeps the pages that are not a game up to date. A socket follows topics, and is told when one changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, NotRequired, Protocol, TypedDict

import msgspec

from app.errors import Unavailable
from app.games.live.broadcasts import TopicChanged
from app.games.model.refusal import Refusal

logger = logging.getLogger(__name__)

# A topic's followers hear of a change at once, and then no more often than this.
_PAUSE_SECONDS = 0.25
# A topic with large frames pauses longer, so that a follower receives no more than this.
_BYTES_PER_SECOND = 16_000


class TopicFrame(TypedDict):
    type: Literal["changed"]
    topic: str
    data: NotRequired[Any]


class Kind(NamedTuple):
    """Says what the frames of a kind of topic carry. Without `read` they only say that it has changed."""

    # `read` gets the id after the colon, once for all followers of a process. Its result must be public.
    read: Callable[[str], Awaitable[object]] | None = None
    # `narrow` gets that result and the followers' ids, and returns the data of those who must see less.
    narrow: Callable[[Any, Collection[str]], Awaitable[Mapping[str, object]]] | None = None


class Follower(Protocol):
    def send(self, frame: str, *, can_wait: bool = False) -> None: ...


@dataclass
class _Following:
    # The follower asked for the topic by this name.
    name: str
    # The id is empty for a visitor without a key.
    player_id: str
    last_frame: str = ""


class Topics:
    """Holds this process's followers by topic. A topic is named `kind` or `kind:id`."""

    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self._kinds = kinds
        self._followers: dict[str, dict[Follower, _Following]] = {}
        # These followers have yet to be told of a change.
        self._due: dict[str, set[Follower]] = {}
        self._telling: dict[str, asyncio.Task[None]] = {}

    def knows(self, topic: str) -> bool:
        return topic.partition(":")[0] in self._kinds

    def follow(self, topic: str, follower: Follower, name: str, player_id: str) -> None:
        """Adds the follower and sends it a first frame, so that it misses nothing."""
        self._followers.setdefault(topic, {})[follower] = _Following(name, player_id)
        self._mark(topic, {follower})

    def leave(self, topic: str, follower: Follower) -> None:
        del self._followers[topic][follower]
        if not self._followers[topic]:
            del self._followers[topic]

    def close(self) -> None:
        for task in self._telling.values():
            task.cancel()

    def hear(self, event: TopicChanged) -> None:
        if followers := self._followers.get(event.key):
            self._mark(event.key, set(followers))

    def refresh(self, *kinds: str) -> None:
        """Tells the followers of all topics of these kinds, or without any kind, of all topics."""
        for topic, followers in self._followers.items():
            if not kinds or topic.partition(":")[0] in kinds:
                self._mark(topic, set(followers))

    def _mark(self, topic: str, followers: set[Follower]) -> None:
        self._due.setdefault(topic, set()).update(followers)
        if topic not in self._telling:
            self._telling[topic] = asyncio.create_task(self._keep_telling(topic))

    async def _keep_telling(self, topic: str) -> None:
        try:
            while due := self._due.pop(topic, set()) & self._followers.get(topic, {}).keys():
                size = 0
                try:
                    size = await self._tell(topic, due)
                except Unavailable:
                    self._mark(topic, due)
                await asyncio.sleep(max(_PAUSE_SECONDS, size / _BYTES_PER_SECOND))
        except Exception:
            logger.exception("The topic %s could not be read", topic)
        finally:
            del self._telling[topic]

    async def _tell(self, topic: str, due: set[Follower]) -> int:
        """Sends the topic to the followers that are due. Returns the length of the longest frame sent."""
        kind, _, key = topic.partition(":")
        read, narrow = self._kinds.get(kind, Kind())
        data = None
        if read:
            # The frame of a deleted game or tournament has no data.
            with suppress(Refusal):
                data = await read(key)
        players = {each.player_id for each in self._followers.get(topic, {}).values()}
        narrowed = await narrow(data, players) if narrow and data is not None else {}
        followers = self._followers.get(topic, {})

        @cache
        def frame_for(name: str, player_id: str | None) -> str:
            frame: TopicFrame = {"type": "changed", "topic": name}
            if data is not None:
                frame["data"] = data if player_id is None else narrowed[player_id]
            return msgspec.json.encode(frame).decode()

        size = 0
        for follower in due & followers.keys():
            following = followers[follower]
            frame = frame_for(
                following.name, following.player_id if following.player_id in narrowed else None
            )
            # The same data is never sent twice in a row.
            if read is None or frame != following.last_frame:
                following.last_frame, size = frame, max(size, len(frame))
                follower.send(frame, can_wait=read is not None)
        return size
