"""Playing a list of actions again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .engine.play import apply
from .model.state import State


class Step(NamedTuple):
    before: State
    action: str
    after: State


def replay(state: State, actions: Iterable[str]) -> Iterator[Step]:
    """Each action with the states around it. Raises IllegalAction on reaching one that is not legal."""
    for action in actions:
        before, state = state, apply(state, action)
        yield Step(before, action, state)
