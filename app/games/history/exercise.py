"""One decision of a recorded game, put to a learner. Each request brings the answer so far."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypedDict

from app.games.model.events import Event
from app.games.model.refusal import Refusal, illegal
from app.games.views.wire import Players, TableView
from app.rules import IllegalAction, State, apply
from app.rules.records import Record, record_to_json
from app.rules.unstable import Step, ends_choice

from .replay import moments_of, table_view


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
