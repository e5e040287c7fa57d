"""Live pages that are not a game. A socket follows topics, and is told of a change on any process."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, Protocol

import msgspec

from app.errors import Unavailable
from app.games.live.updates import ANYTHING, Updates
from app.games.model.refusal import Refusal

from .wire import TopicFrame

logger = logging.getLogger(__name__)

# The update which says that a block or a sanction has come or gone.
RESTRICTIONS = "restrictions"
# A topic is told at once, and then no more often than this.
_PAUSE_SECONDS = 0.25
# A large one waits longer, so that it costs a follower no more than this.
_BYTES_PER_SECOND = 16_000

# Given what follows the colon in a topic's name. Its result goes to every follower, so it must be public.
Read = Callable[[str], Awaitable[object]]
# Given that result and the ids of the players who follow. It returns the data of those who must see less.
Narrow = Callable[[Any, Collection[str]], Awaitable[Mapping[str, object]]]


class Follower(Protocol):
    def send(self, frame: str, *, can_wait: bool = False) -> None: ...


class _Following(NamedTuple):
    # The name by which the follower asked for the topic.
    name: str
    # Empty for a visitor without a key.
    player_id: str


class Topics:
    """A topic's name is its kind, or its kind, a colon and an id."""

    def __init__(self, updates: Updates) -> None:
        self._updates = updates
        self._kinds: dict[str, tuple[Read | None, Narrow | None]] = {}
        self._lists_players: set[str] = set()
        self._followers: dict[str, dict[Follower, _Following]] = {}
        # Who has yet to be told.
        self._due: dict[str, set[Follower]] = {}
        # The frames that each topic's followers have, so that the same is not sent again.
        self._told: dict[str, dict[Follower, str]] = {}
        self._telling: dict[str, asyncio.Task[None]] = {}
        updates.listeners.append(self._hear)

    def add_kind(
        self,
        kind: str,
        read: Read | None = None,
        narrow: Narrow | None = None,
        *,
        lists_players: bool = False,
    ) -> None:
        """With `read`, frames carry its result as `data`: it is read once for all followers of a process.

        A kind that `lists_players` changes with every block and every sanction too.
        """
        self._lists_players |= {kind} if lists_players else set()
        self._kinds[kind] = read, narrow

    def publish(self, topic: str) -> None:
        """After the commit."""
        self._updates.publish(topic)

    def knows(self, topic: str) -> bool:
        return topic.partition(":")[0] in self._kinds

    def follow(self, topic: str, follower: Follower, name: str, player_id: str) -> None:
        """The follower is told once at the start, so that it misses nothing."""
        self._followers.setdefault(topic, {})[follower] = _Following(name, player_id)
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
        if name == RESTRICTIONS:
            changed = {topic for topic in self._followers if topic.partition(":")[0] in self._lists_players}
        else:
            changed = set(self._followers) if name == ANYTHING else self._followers.keys() & {name}
        for topic in changed:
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
        read, narrow = self._kinds.get(kind, (None, None))
        data = None
        if read:
            # What is gone has no data.
            with suppress(Refusal):
                data = await read(key)
        players = {each.player_id for each in self._followers.get(topic, {}).values()}
        narrowed = await narrow(data, players) if narrow and data is not None else {}
        followers = self._followers.get(topic, {})
        told = self._told.setdefault(topic, {}) if read and followers else {}

        @cache
        def frame_for(name: str, player_id: str | None) -> str:
            frame: TopicFrame = {"type": "changed", "topic": name}
            if data is not None:
                frame["data"] = data if player_id is None else narrowed[player_id]
            return msgspec.json.encode(frame).decode()

        size = 0
        for follower in due & followers.keys():
            name, player_id = followers[follower]
            frame = frame_for(name, player_id if player_id in narrowed else None)
            if told.get(follower) != frame:
                told[follower], size = frame, max(size, len(frame))
                follower.send(frame, can_wait=read is not None)
        return size
