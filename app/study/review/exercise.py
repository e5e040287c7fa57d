"""One decision of a recorded game, put to a learner. Each request brings the answer so far."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import TypedDict

from app.games.history.replay import moments_of, table_view
from app.games.model.events import Event
from app.games.model.refusal import Refusal, illegal
from app.games.views.wire import Players, TableView
from app.rules import IllegalAction, State, apply
from app.rules.records import Record, record_to_json
from app.rules.steps import Step, ends_choice

Route = tuple[str, ...]

# No later action of these decisions undoes an earlier one, so two routes to one state differ only in order.
_ONLY_ORDER_IS_FREE = ("trade", "drop")


class Exercise(TypedDict):
    view: TableView
    events: list[Event]
    # The answer takes no further action.
    complete: bool


def exercise_of(
    record: Record, answer: Sequence[str], ends: Callable[[State, State], bool] = ends_choice
) -> tuple[Exercise, list[Step]]:
    """What the player who decides at the record's end sees after `answer`, and the answer's steps.

    `ends` gets the state of the question and one after an action, and says whether the answer is complete.
    """
    question = record.start
    for action in record.actions:
        question = apply(question, action)
    state, is_complete = question, False
    steps: list[Step] = []
    for action in answer:
        if is_complete:
            raise Refusal("invalid_request", f"the answer is complete before action {len(steps) + 1}")
        try:
            steps.append(Step(state, action, apply(state, action)))
        except IllegalAction as error:
            raise illegal(error) from None
        state = steps[-1].after
        is_complete = state.actor != question.actor or ends(question, state)

    answered = replace(record, actions=(*record.actions, *answer), result=None)
    moments = list(moments_of(answered, question.actor, open_hands=False))
    unnamed: Players = {"white": {"name": ""}, "black": {"name": ""}}
    players = unnamed | record_to_json(replace(record, actions=()))["players"]
    view = table_view(moments[-1], question.actor, "", players, len(answered.actions))
    if is_complete:
        view.pop("legal", None)
        view.pop("hints", None)
    elif answer:
        view["hints"]["undo"] = True
    events = [event for moment in moments for event in moment.events]
    return {"view": view, "events": events, "complete": is_complete}, steps


def states_along(question: State, answer: Sequence[str]) -> list[State]:
    """The question, and the state after each action of the answer."""
    return list(accumulate(answer, apply, initial=question))


def route_finder(question: State, answers: Sequence[Sequence[str]]) -> Callable[[State], Route | None]:
    """A function from a state to the shortest route from there to where one of `answers` ends, if any.

    A route is what the question's player does in a row within that turn. Among equally short ones it is
    the first in ASCII order, so it depends on where the answers lead, and not on how they get there.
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
