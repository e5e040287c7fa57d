"""The guided first game: the real rules, with chance and Black following a script.

Nothing is stored. Each request brings the learner's actions so far, and they are played from the start.
"""

import re
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from app.games.model.refusal import Refusal, illegal
from app.games.views.view import state_view
from app.rules import CHANCE, WHITE, IllegalAction, State, apply, describe, new_game
from app.rules.unstable import seen_by

Json = dict[str, Any]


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


class _Moment(NamedTuple):
    """A state in which a player decides, and the events that led to it."""

    state: State
    events: list[Json]


class _Replay:
    def __init__(self) -> None:
        self.state = new_game()
        self.events: list[Json] = [{"type": "start", "n": 1}]
        self._told = 0

    def play(self, actions: Sequence[str]) -> list[_Moment]:
        moments = []
        for action in actions:
            before, self.state = self.state, apply(self.state, action)
            for event in describe(before, action, self.state):
                self.events.append({**seen_by(event, WHITE), "n": len(self.events) + 1})
            if self.state.actor != CHANCE:
                moments.append(_Moment(self.state, self.events[self._told :]))
                self._told = len(self.events)
        return moments


def _accepted(lesson: Lesson, state: State) -> list[str]:
    return [action for action in state.legal if re.fullmatch(lesson.pattern, action)]


def _frame(moment: _Moment) -> Json:
    view = {
        **state_view(moment.state, WHITE),
        "version": moment.events[-1]["n"],
        "status": "playing",
        "players": {"white": {"name": ""}, "black": {"name": ""}},
    }
    if moment.state.winner == WHITE:
        view |= {"status": "over", "result": {"winner": "white", "reason": "king_captured"}}
        end = {"type": "end", "n": view["version"] + 1, **view["result"]}
        return {"view": view, "events": [*moment.events, end]}
    return {"view": view, "events": moment.events}


def progress_after(actions: Sequence[str]) -> Json:
    """The `frames` that the last action set off, the `earlier` events, and the next `lesson` if any."""
    replay = _Replay()
    moments = replay.play(_OPENING_DRAWS.split())
    for lesson, action in zip(LESSONS, actions, strict=False):
        if action in replay.state.legal and action not in _accepted(lesson, replay.state):
            raise Refusal("invalid_request", f"the lesson '{lesson.name}' does not ask for {action}")
        try:
            moments = replay.play([action, *lesson.replies.split()])
        except IllegalAction as error:
            raise illegal(error) from None
    first_new = moments[0].events[0]["n"]
    progress: Json = {"earlier": replay.events[: first_new - 1], "frames": [_frame(m) for m in moments]}
    if len(actions) < len(LESSONS):
        lesson = LESSONS[len(actions)]
        progress["lesson"] = {
            "name": lesson.name,
            "number": len(actions) + 1,
            "total": len(LESSONS),
            "actions": _accepted(lesson, replay.state),
        }
    return progress
