"""Defines the entries of a game's log."""

from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    seq: int
    at: int
    kind: str
    seat: int | None
    version: int
    actions: str
    first_event: int
    events: str
    detail: str | None


class Step(Protocol):
    """Holds as much of an entry as a record needs."""

    @property
    def kind(self) -> str: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def actions(self) -> str: ...
