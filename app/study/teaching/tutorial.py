"""Plays the guided first game, in which chance and Black follow a script."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple, NotRequired, TypedDict

from app.games.model.events import Event
from app.games.model.refusal import Refusal
from app.rules import WHITE, State
from app.rules.model.geometry import SQUARE_NAMES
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
    # The lesson accepts the legal actions that match this pattern, in which KING is the king's square.
    pattern: str
    # Chance and Black reply with these actions, which must be legal after every accepted action.
    replies: str = ""


_DEAL: Final = Record(("card:7", "card:3"))

LESSONS: Final = (
    Lesson("drop", "P@.2"),
    Lesson("save", "save"),
    Lesson("roll", "roll", "die:1"),
    Lesson("extra_move", "e1[de]2", "e8e7 save roll die:1 e7e6"),
    Lesson("move", "KING[de]3"),
    Lesson("buy", "buy:N"),
    Lesson("finish_buying", "pass"),
    Lesson("draw", "draw", "card:6 Td3 save draw card:2"),
    Lesson("escape", "KING([c-f]2|[cf]3)"),
    Lesson("flip", "flip"),
    Lesson("play", "play:7", "e6e5 buy:Q draw card:4"),
    Lesson("step", "Td4"),
    Lesson("save_again", "save"),
    Lesson("roll_again", "roll", "die:4"),
    Lesson("drop_knight", "N@..", "Q@h8 save roll die:5"),
    Lesson("discard", "discard:6"),
    # A knight dropped on d3 or f3 may do the traitor's job.
    Lesson("capture", "..e5"),
)


def _accepted(lesson: Lesson, state: State) -> list[str]:
    pattern = lesson.pattern.replace("KING", SQUARE_NAMES[state.board.index("K")])
    return [action for action in state.legal if re.fullmatch(pattern, action)]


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
