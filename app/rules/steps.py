"""Replays a list of actions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .engine.play import apply
from .model.state import State


class Step(NamedTuple):
    before: State
    action: str
    after: State


def replay(state: State, actions: Iterable[str]) -> Iterator[Step]:
    """Plays the actions in order, and yields `(before, action, after)` for each.

    Raises IllegalAction when it reaches an action that is not legal.
    """
    for action in actions:
        before, state = state, apply(state, action)
        yield Step(before, action, state)


def ends_choice(first: State, later: State) -> bool:
    """Checks whether the choice that began in the state `first` is complete in the state `later`.

    A choice is what one player decides in a row within a step: a move with its promotion, all purchases, or a
    card with its moves.
    """
    return (later.actor, later.turn_number, later.step) != (first.actor, first.turn_number, first.step)
