"""Live pages that are not a game. A socket follows topics, and is told of a change on any process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

import msgspec

from app.errors import Unavailable
from app.games.live.updates import ANYTHING, Updates
from app.games.model.refusal import Refusal

from .wire import TopicFrame

logger = logging.getLogger(__name__)

# A topic is told at once, and then no more often than this.
_PAUSE_SECONDS = 0.25
# A large one waits longer, so that it costs a follower no more than this.
_BYTES_PER_SECOND = 16_000

# Given what follows the colon in a topic's name. Its result goes to every follower, so it must be public.
Read = Callable[[str], Awaitable[object]]


class Follower(Protocol):
    def send(self, frame: str, *, can_wait: bool = False) -> None: ...


class Topics:
    """A topic's name is its kind, or its kind, a colon and an id."""

    def __init__(self, updates: Updates) -> None:
        self._updates = updates
        self._kinds: dict[str, Read | None] = {}
        # Each with the name by which it asked.
        self._followers: dict[str, dict[Follower, str]] = {}
        # Who has yet to be told.
        self._due: dict[str, set[Follower]] = {}
        # The data that each topic's followers have, so that the same is not sent again.
        self._told: dict[str, dict[Follower, bytes]] = {}
        self._telling: dict[str, asyncio.Task[None]] = {}
        updates.listeners.append(self._hear)

    def add_kind(self, kind: str, read: Read | None = None) -> None:
        """With `read`, frames carry its result as `data`: it is read once for all followers of a process."""
        self._kinds[kind] = read

    def publish(self, topic: str) -> None:
        """After the commit."""
        self._updates.publish(topic)

    def knows(self, topic: str) -> bool:
        return topic.partition(":")[0] in self._kinds

    def follow(self, topic: str, follower: Follower, name: str) -> None:
        """The follower is told once at the start, so that it misses nothing."""
        self._followers.setdefault(topic, {})[follower] = name
        self._mark(topic, {follower})

    def leave(self, topic: str, follower: Follower) -> None:
        del self._followers[topic][follower]
        self._told.get(topic, {}).pop(follower, None)
        if not self._followers[topic]:
            del self._followers[topic]
            self._told.pop(topic, None)

    def close(self) -> None:
        for task in self._telling.values():
            task.cancel()

    def _hear(self, name: str) -> None:
        for topic in self._followers if name == ANYTHING else self._followers.keys() & {name}:
            self._mark(topic, set(self._followers[topic]))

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
        """Returns the length of the frame."""
        kind, _, key = topic.partition(":")
        frame: TopicFrame = {"type": "changed", "topic": topic}
        if read := self._kinds.get(kind):
            # What is gone has no data.
            with suppress(Refusal):
                frame["data"] = await read(key)
        followers = self._followers.get(topic, {})
        due &= followers.keys()
        if read and due:
            data, told = msgspec.json.encode(frame.get("data")), self._told.setdefault(topic, {})
            due = {follower for follower in due if told.get(follower) != data}
            told.update(dict.fromkeys(due, data))
        frames = {
            name: msgspec.json.encode({**frame, "topic": name}).decode()
            for name in {followers[each] for each in due}
        }
        for follower in due:
            follower.send(frames[followers[follower]], can_wait=read is not None)
        return max(map(len, frames.values()), default=0)
