"""Decides whether a decision has a clearly best answer, and finds all the answers that are as good."""

from collections.abc import Callable
from functools import cache
from typing import Final

from app.rules import Observation, State, apply, observe
from app.study.puzzles.puzzle import Line, Solution

Chances = Callable[[Observation], dict[str, float]]

# An action is wrong only if it loses GAP of the winning chance. At the first decision, no action may lose
# between TOLERANCE and that, unless it is a purchase, which is only a part of its answer.
TOLERANCE: Final = 0.02
GAP: Final = 0.05
# Even the best answer must leave this winning chance.
_LEAST_CHANCE: Final = 0.35
_MAX_FIRST_ACTIONS: Final = 3
_MAX_LATER_ACTIONS: Final = 6
_MAX_LATER_DECISIONS: Final = 5
# Where one of these will do, nothing is left to find.
_ROUTINE: Final = frozenset(("pass", "save", "roll", "draw"))


class _Unclear(Exception):
    """Too many answers are right."""


def clearly_best(chances: dict[str, float], gap: float = GAP) -> list[str]:
    """Returns the few right actions, the best first, or none unless all others are `gap` behind."""
    right = _within(gap, chances)
    are_few = len(right) <= min(_MAX_FIRST_ACTIONS, len(chances) - 1)
    is_clear = "save" in chances or (are_few and right == _within(TOLERANCE, chances))
    return right if is_clear and chances[right[0]] >= _LEAST_CHANCE and _ROUTINE.isdisjoint(right) else []


def lead_of(right: list[str], chances: dict[str, float]) -> float:
    """Returns how far the best action is ahead of the best wrong one."""
    return chances[right[0]] - max(chance for action, chance in chances.items() if action not in right)


def solution_of(question: State, searched: Chances, estimated: Chances) -> Solution | None:
    """`searched` decides what is right and wrong. `estimated` is cheaper, and may only end a line early."""
    seat, decisions = question.turn, 0

    @cache
    def lines_from(state: State) -> list[Line]:
        nonlocal decisions
        if state.actor != seat or state.turn != seat:
            return [()]
        for judge in dict.fromkeys((estimated, searched)):
            actions = _within(GAP, judge(observe(state, seat)))
            if _ROUTINE.intersection(actions):
                return [()]
        decisions += 1
        if decisions > _MAX_LATER_DECISIONS or len(actions) > _MAX_LATER_ACTIONS:
            raise _Unclear
        return lines_after(state, actions)

    def lines_after(state: State, actions: list[str]) -> list[Line]:
        return [(action, *rest) for action in actions for rest in lines_from(apply(state, action))]

    chances = searched(observe(question, seat))
    right = clearly_best(chances)
    try:
        lines = lines_after(question, right)
    except _Unclear:
        return None
    if not lines:
        return None
    best = chances[right[0]]
    return Solution(tuple(lines), round(100 * best), round(100 * (best - lead_of(right, chances))))


def _within(loss: float, chances: dict[str, float]) -> list[str]:
    """Returns the actions that lose less than `loss`, the best first."""
    least = max(chances.values()) - loss
    return sorted((action for action in chances if chances[action] > least), key=lambda it: -chances[it])
