"""Tells every process of a change that is not a game's. Only a name travels, and may be lost."""

from collections.abc import Callable

# Sets updates apart from the ids of games among the notifications.
MARK = "#"
# Stands for any update that was missed.
ANYTHING = "*"
# A process has gone, and its sockets with it.
PROCESS_GONE = "process"


class Updates:
    def __init__(self, tell_others: Callable[[str], None]) -> None:
        self.listeners: list[Callable[[str], object]] = []
        self._tell_others = tell_others

    def publish(self, name: str) -> None:
        """After the commit. A name has no spaces, and at most 48 characters."""
        self._tell_others(MARK + name)
        self.hear(name)

    def hear(self, name: str) -> None:
        for listener in self.listeners:
            listener(name)
