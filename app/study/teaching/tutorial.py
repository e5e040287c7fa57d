"""The guided first game: the real rules, with chance and Black following a script.

Nothing is stored. Each request brings the learner's actions so far, and they are played from the start.
"""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple, NotRequired, TypedDict

from app.games.history.replay import Moment, moments_of, table_view
from app.games.model.events import Event
from app.games.model.refusal import Refusal, illegal
from app.games.views.wire import TableView
from app.rules import WHITE, IllegalAction, State, new_game, replay
from app.rules.records import Record


class GuidedFrame(TypedDict):
    view: TableView
    events: list[Event]


class LessonView(TypedDict):
    name: str
    number: int
    total: int
    actions: list[str]


class GuidedProgress(TypedDict):
    earlier: list[Event]
    frames: list[GuidedFrame]
    lesson: NotRequired[LessonView]


class Lesson(NamedTuple):
    name: str
    # Which of the learner's legal actions will do.
    pattern: str
    # What chance and Black do next. It has to be legal after each of those actions.
    replies: str = ""


_OPENING_DRAWS: Final = "card:7 card:3"

LESSONS: Final = (
    Lesson("drop", "P@.2"),
    Lesson("save", "save"),
    Lesson("roll", "roll", "die:3 e8e7 save roll die:1 e7e6"),
    Lesson("move", r"(.\d){2}"),
    Lesson("buy", "buy:N"),
    Lesson("finish_buying", "pass"),
    Lesson("play", "play:7", "e6e5 buy:R draw card:2"),
    Lesson("drop_knight", "N@.."),
    Lesson("flip", "flip"),
    Lesson("finish_flipping", "pass"),
    Lesson("draw", "draw", "card:6 R@a8 save roll die:5"),
    Lesson("discard", "discard:6"),
    # A knight dropped on d3 or f3 may do the traitor's job.
    Lesson("capture", "..e5"),
)


def _accepted(lesson: Lesson, state: State) -> list[str]:
    return [action for action in state.legal if re.fullmatch(lesson.pattern, action)]


def _frame(moment: Moment) -> GuidedFrame:
    version = max(event["n"] for event in moment.events if event["type"] != "end")
    view = table_view(moment, WHITE, "", {"white": {"name": ""}, "black": {"name": ""}}, version)
    return {"view": view, "events": moment.events}


def progress_after(actions: Sequence[str]) -> GuidedProgress:
    """The `frames` that the last action set off, the `earlier` events, and the next `lesson` if any."""
    steps, before_last = list(replay(new_game(), _OPENING_DRAWS.split())), 0
    for lesson, action in zip(LESSONS, actions, strict=False):
        state, before_last = steps[-1].after, len(steps)
        if action in state.legal and action not in _accepted(lesson, state):
            raise Refusal("invalid_request", f"the lesson '{lesson.name}' does not ask for {action}")
        try:
            steps += replay(state, [action, *lesson.replies.split()])
        except IllegalAction as error:
            raise illegal(error) from None
    moments = list(moments_of(Record(tuple(step.action for step in steps)), WHITE, open_hands=False))
    progress: GuidedProgress = {
        "earlier": [event for moment in moments if moment.actions <= before_last for event in moment.events],
        "frames": [_frame(moment) for moment in moments if moment.actions > before_last],
    }
    if len(actions) < len(LESSONS):
        lesson = LESSONS[len(actions)]
        progress["lesson"] = {
            "name": lesson.name,
            "number": len(actions) + 1,
            "total": len(LESSONS),
            "actions": _accepted(lesson, steps[-1].after),
        }
    return progress
