"""Defines the entries of a game's log, and which of their actions stand."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

# This is the kind of an entry that takes the last action back. No action is spelled like it.
UNDO = "undo"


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
    """Holds the part of an entry that says who did what."""

    @property
    def kind(self) -> str: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def actions(self) -> str: ...


S = TypeVar("S", bound=Step)


def standing_steps(log: Iterable[S]) -> list[S]:
    """Returns the entries of the players' actions, without those that were undone."""
    steps: list[S] = []
    for step in log:
        if step.kind == "action":
            steps.append(step)
        elif step.kind == UNDO:
            del steps[-1:]
    return steps


def standing(words: str) -> list[str]:
    """Returns the actions in the text, without those that an UNDO among them has taken back."""
    first, *after_undos = words.split(UNDO)
    actions = first.split()
    for part in after_undos:
        actions.pop()
        actions += part.split()
    return actions


def standing_actions(log: Iterable[Entry]) -> list[str]:
    """Returns the actions of the players and of chance, without those that were undone."""
    return standing(" ".join([UNDO if entry.kind == UNDO else entry.actions for entry in log]))
