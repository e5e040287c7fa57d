"""Judges a new answer to one of a game's mistakes, and says how to play on from there."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict, cast

from app.computer.analysis import MISTAKE, loss_of_answer
from app.computer.levels import available_levels
from app.games.views.wire import StartPosition
from app.rules import State, options_to_json, replay, to_position
from app.rules.model.material import COLOR_NAMES, COLORS, ColorName
from app.rules.records import Record
from app.study.exercise import Exercise, exercise_of, route_finder, states_along
from app.study.variation import Variation

from .board import turn_so_far
from .report import AnalysedMistake

Grade = Literal["best", "good", "better", "same", "bad"]

# The search cannot tell smaller differences.
_AS_GOOD = 0.01


class Verdict(TypedDict):
    grade: Grade
    loss: float


class GameToPlayOn(TypedDict):
    """This is a body for `POST /api/games`."""

    computer: int
    color: ColorName
    edition: int
    options: dict[str, Any]
    position: StartPosition


class PlayOn(TypedDict):
    game: GameToPlayOn
    # A new game begins with a turn. The actions lead on to the answer's end, or to the first roll or draw.
    actions: list[str]


class Retry(Exercise):
    verdict: NotRequired[Verdict]
    play_on: NotRequired[PlayOn]


class Tried(NamedTuple):
    reply: Retry
    # The answer leads from `start` to `end`.
    start: State
    end: State


def try_again(record: Record, mistake: AnalysedMistake, answer: Sequence[str]) -> Tried:
    """Plays the answer in place of the mistake."""
    question = Variation.of(replace(record, actions=record.actions[: mistake["at"]]))
    exercise, answered = exercise_of(question, answer)
    reply = cast(Retry, exercise)
    if reply["complete"] and answered.state.winner is None:
        reply["play_on"] = _play_on(answered, COLORS[mistake["player"]])
    return Tried(reply, question.state, answered.state)


async def graded(
    tried: Tried,
    mistake: AnalysedMistake,
    answer: Sequence[str],
    in_worker: Callable[[Callable[[], float]], Awaitable[float]],
) -> Retry:
    """Grades a complete answer. `in_worker` is called only if it ends unlike the solution and the mistake."""
    reply, start, end = tried
    if not reply["complete"]:
        return reply
    if end == states_along(start, mistake["better"])[-1]:
        reply["verdict"] = {"grade": "best", "loss": 0}
    elif end == states_along(start, mistake["played"])[-1]:
        reply["verdict"] = {"grade": "same", "loss": mistake["gain"]}
    else:
        loss = await in_worker(partial(_loss_of_outcome, start, answer, mistake["better"][0]))
        reply["verdict"] = {"grade": grade_of(loss, mistake["gain"]), "loss": round(loss, 3)}
    return reply


def _loss_of_outcome(start: State, answer: Sequence[str], solution: str) -> float:
    """Judges an answer by the position in which it ends.

    The search's error depends on the order of the actions, so every answer that reaches this position is
    replaced by the same order.
    """
    route = route_finder(start, [answer])(start)
    assert route, "the answer itself is a route"
    return loss_of_answer(list(replay(start, route)), solution)


def grade_of(loss: float, loss_in_the_game: float) -> Grade:
    if loss < _AS_GOOD:
        return "best"
    if loss < min(MISTAKE, loss_in_the_game / 2):
        return "good"
    return "better" if loss <= loss_in_the_game - MISTAKE else "bad"


def _play_on(answered: Variation, seat: int) -> PlayOn:
    end = answered.state
    start, since = turn_so_far(answered.record.start, answered.steps)
    game: GameToPlayOn = {
        "computer": max(available_levels()),
        "color": COLOR_NAMES[seat],
        "edition": end.options.edition,
        "options": options_to_json(end.options),
        "position": cast(StartPosition, to_position(start)),
    }
    return {
        "game": game,
        "actions": [it.action for it in takewhile(lambda it: it.before.actor == seat, since)],
    }
