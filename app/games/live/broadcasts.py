"""Defines the events that every process hears, and not only the one that made the change.

They are sent after the commit and can be lost, so they only prompt a process to read the database again.
"""

from msgspec import Struct

# This sign sets a broadcast apart from the ids of games among the notifications.
MARK = "#"


class Broadcast(Struct, frozen=True):
    """Each kind of broadcast derives directly from this class, and travels under its own name."""

    # The key has no spaces. Together with the name of the class it has at most 48 characters.
    key: str = ""

    def encode(self) -> str:
        return f"{MARK}{type(self).__name__}:{self.key}"

    @staticmethod
    def decode(item: str) -> "Broadcast":
        """Reads a broadcast. A kind that this release does not know becomes `BroadcastsMissed`."""
        name, _, key = item.removeprefix(MARK).partition(":")
        kinds = {kind.__name__: kind for kind in Broadcast.__subclasses__()}
        return kinds.get(name, BroadcastsMissed)(key)


class BroadcastsMissed(Broadcast, frozen=True):
    """This process was not listening for a while, so anything may have changed."""


class TopicChanged(Broadcast, frozen=True):
    """The pages that follow the topic named by `key` must be told."""


class OnlineChanged(Broadcast, frozen=True):
    """A player has opened their first socket, or closed their last."""
