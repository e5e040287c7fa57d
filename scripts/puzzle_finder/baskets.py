"""Solves a trade by finding the smallest baskets of purchases that will do."""

from collections import Counter, deque
from typing import Final

from app.rules import State, apply, observe
from app.study.puzzles.puzzle import Line, Solution
from app.study.puzzles.verdicts import verdict_for

from .solutions import GAP, Chances, clearly_best

_MAX_BASKETS: Final = 100
_MAX_RIGHT_BASKETS: Final = 3
# More pawns than card 3 or 4 can use in a turn decide nothing.
_MAX_OF_A_KIND: Final = 3


def basket_solution(question: State, searched: Chances, estimated: Chances) -> Solution | None:
    """`searched` judges the first purchases, and `estimated` each basket made of the right ones."""
    seat = question.turn
    chances = searched(observe(question, seat))
    purchases = clearly_best(chances)
    if not purchases:
        return None
    best, without = chances[purchases[0]], max(chances["save"], chances["pass"])
    right: dict[Line, float] = {}
    wrong = [chance for action, chance in chances.items() if action not in purchases]
    # The queue holds the smallest baskets first, each with its purchases in only one order.
    waiting: deque[tuple[Line, State]] = deque(((each,), apply(question, each)) for each in purchases)
    while waiting:
        basket, state = waiting.popleft()
        if any(Counter(smaller) <= Counter(basket) for smaller in right):
            continue
        chance = max(
            estimated(observe(apply(state, "pass") if state.decision == "trade" else state, seat)).values()
        )
        if chance > best - GAP:
            right[basket] = chance
        else:
            wrong.append(chance)
            waiting += (
                ((*basket, each), apply(state, each))
                for each in purchases[purchases.index(basket[-1]) :]
                if each in state.legal and basket.count(each) < _MAX_OF_A_KIND
            )
        if len(right) > _MAX_RIGHT_BASKETS or len(wrong) > _MAX_BASKETS:
            return None
    lines = tuple(sorted(right, key=lambda basket: -right[basket]))
    verdict = verdict_for(question, lines)
    # The deeper search may know of a basket that the estimates have missed.
    if any(verdict(apply(question, each)) is False for each in purchases) or right[lines[0]] < without + GAP:
        return None
    return Solution(lines, round(100 * best), round(100 * max(wrong)))
