"""Whether an answer solves a puzzle. Answers are compared by where they lead, so their order is free."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce

from app.rules import KINDS, State, apply

from .puzzle import Line

# Of the state that an answer has reached: True if it is solved, False if wrong, None if it must go on.
Verdict = Callable[[State], bool | None]


def verdict_for(question: State, lines: Sequence[Line]) -> Verdict:
    if question.decision == "trade":
        return partial(_verdict_on_purchases, question, lines)
    verdicts: dict[State, bool | None] = {reduce(apply, line, question): True for line in lines}

    def can_solve(state: State, left: Line) -> bool:
        if verdicts.get(state):
            return True
        ways = [
            can_solve(apply(state, action), left[:index] + left[index + 1 :])
            for index, action in enumerate(left)
            if action in state.legal
        ]
        if any(ways):
            verdicts[state] = None
        return any(ways)

    for line in lines:
        can_solve(question, line)
    return lambda state: verdicts.get(state, False)


def _verdict_on_purchases(question: State, lines: Sequence[Line], state: State) -> bool | None:
    """A line names what must be bought. Anything else may be, for as long as the money lasts for that."""
    before, now = question.reserves[question.turn], state.reserves[question.turn]
    bought = Counter({f"buy:{kind}": now[index] - before[index] for index, kind in enumerate(KINDS)})
    bought["flip"] = int(state.traitor_owner != question.traitor_owner)
    missing = [list((Counter(line) - bought).elements()) for line in lines]
    if not all(missing):
        return True
    return None if any(_can_play(state, actions) for actions in missing) else False


def _can_play(state: State, actions: Sequence[str]) -> bool:
    return not actions or (actions[0] in state.legal and _can_play(apply(state, actions[0]), actions[1:]))
