"""Puts one decision to a learner and follows their answer, for the puzzles and the coach."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from app.games.model.refusal import Refusal
from app.rules import State, apply
from app.rules.steps import ends_choice

from .variation import Variation, VariationFrame

Route = tuple[str, ...]

# No later action of these decisions undoes an earlier one, so two routes to one state differ only in order.
_ONLY_ORDER_IS_FREE = ("trade", "drop")


class Exercise(VariationFrame):
    # A complete answer takes no further action.
    complete: bool


def exercise_of(
    question: Variation, answer: Sequence[str], ends: Callable[[State, State], bool] = ends_choice
) -> tuple[Exercise, Variation]:
    """Plays the answer. Returns what the player who was asked sees then, and the longer variation.

    `ends` gets the state of the question and one after an action, and says whether the answer is complete.
    """
    asked, answered, is_complete = question.state, question, False
    for number, action in enumerate(answer, 1):
        if is_complete:
            raise Refusal("invalid_request", f"the answer is complete before action {number}")
        answered = answered.then(action)
        is_complete = answered.state.actor != asked.actor or ends(asked, answered.state)
    frame = answered.last_frame(asked.actor)
    if is_complete:
        frame["view"].pop("legal", None)
        frame["view"].pop("hints", None)
    elif answer:
        frame["view"]["hints"]["undo"] = True
    return {**frame, "complete": is_complete}, answered


def states_along(question: State, answer: Sequence[str]) -> list[State]:
    """Returns the question's state, and the state after each action of the answer."""
    return list(accumulate(answer, apply, initial=question))


def route_finder(question: State, answers: Sequence[Sequence[str]]) -> Callable[[State], Route | None]:
    """Returns a function that finds the shortest route from a state to the end of one of the answers.

    A route is what the question's player does in a row within that turn. Of equally short routes the first in
    ASCII order is taken, so the result depends on where the answers lead, and not on how they get there.
    """
    named = {"pass"}.union(*answers)
    paths = [states_along(question, answer) for answer in answers]
    ends = {path[-1] for path in paths}
    hands = {state.hands for path in paths for state in path}

    @cache
    def route_from(state: State) -> Route | None:
        if state in ends:
            return ()
        goes_on = (state.actor, state.turn_number) == (question.actor, question.turn_number)
        # A card that was played does not come back.
        if not goes_on or state.hands not in hands:
            return None
        routes = (
            (action, *rest)
            for action in state.legal
            if action in named or state.decision not in _ONLY_ORDER_IS_FREE
            if (rest := route_from(apply(state, action))) is not None
        )
        return min(routes, key=len, default=None)

    return route_from
