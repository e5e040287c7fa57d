"""Decides whether an answer solves a puzzle. Only where an answer leads counts, so any route will do."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from app.rules import KINDS, State, apply
from app.study.exercise import route_finder, states_along

from .puzzle import Line


def verdict_for(question: State, lines: Sequence[Line]) -> Callable[[State], bool | None]:
    """Returns a function that judges the state which an answer has reached.

    That function gives True if the puzzle is solved, False if the answer is wrong, and None if it must go on.
    """
    if question.decision == "trade":
        return partial(_verdict_on_purchases, question, lines)
    paths = [states_along(question, line) for line in lines]
    on_a_line = {state for path in paths for state in path}
    ends = {path[-1] for path in paths}
    route_from = route_finder(question, lines)

    def verdict(state: State) -> bool | None:
        if state in ends:
            return True
        # A state on a stored line needs no search, which would be widest there.
        return None if state in on_a_line or route_from(state) else False

    return verdict


def _verdict_on_purchases(question: State, lines: Sequence[Line], state: State) -> bool | None:
    """A line names what must be bought. Other purchases are allowed while enough money remains for a line."""
    before, now = question.reserves[question.turn], state.reserves[question.turn]
    bought = Counter({f"buy:{kind}": now[index] - before[index] for index, kind in enumerate(KINDS)})
    bought["flip"] = int(state.traitor_owner != question.traitor_owner)
    missing = [list((Counter(line) - bought).elements()) for line in lines]
    if not all(missing):
        return True
    return None if any(_can_play(state, actions) for actions in missing) else False


def _can_play(state: State, actions: Sequence[str]) -> bool:
    return not actions or (actions[0] in state.legal and _can_play(apply(state, actions[0]), actions[1:]))
