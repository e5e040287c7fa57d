"""Plays the guided first game, in which chance and Black follow a script."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple, NotRequired, TypedDict

from app.games.model.events import Event
from app.games.model.refusal import Refusal
from app.rules import WHITE, State
from app.rules.records import Record
from app.study.variation import Variation, VariationFrame


class LessonView(TypedDict):
    name: str
    number: int
    total: int
    actions: list[str]


class GuidedProgress(TypedDict):
    earlier: list[Event]
    frames: list[VariationFrame]
    lesson: NotRequired[LessonView]


class Lesson(NamedTuple):
    name: str
    # The lesson accepts the legal actions that match this pattern.
    pattern: str
    # Chance and Black reply with these actions, which must be legal after every accepted action.
    replies: str = ""


_DEAL: Final = Record(("card:7", "card:3"))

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


def progress_after(actions: Sequence[str]) -> GuidedProgress:
    """Returns the frames that the last action set off, the events before them, and the next lesson if any."""
    game, before_last = Variation.of(_DEAL), 0
    for lesson, action in zip(LESSONS, actions, strict=False):
        if action in game.state.legal and action not in _accepted(lesson, game.state):
            raise Refusal("invalid_request", f"the lesson '{lesson.name}' does not ask for {action}")
        game, before_last = game.then(action, *lesson.replies.split()), len(game.steps)
    earlier, frames = game.frames(WHITE, since=before_last)
    progress: GuidedProgress = {"earlier": earlier, "frames": frames}
    if len(actions) < len(LESSONS):
        lesson = LESSONS[len(actions)]
        progress["lesson"] = {
            "name": lesson.name,
            "number": len(actions) + 1,
            "total": len(LESSONS),
            "actions": _accepted(lesson, game.state),
        }
    return progress
