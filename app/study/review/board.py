"""Answers the analysis board: what a line of actions leads to, and what the computer makes of that."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, dropwhile, islice
from typing import Any, Final, NotRequired, TypedDict, cast

from app.computer.judge import best_ways, chance_of, chances_by_outcome
from app.games.model.events import Event, ResultView
from app.games.model.refusal import Refusal, illegal
from app.games.views.view import state_view
from app.games.views.wire import StartPosition
from app.rules import (
    CHANCE,
    IllegalAction,
    State,
    chance_outcomes,
    describe,
    position_text,
    replay,
    to_position,
)
from app.rules.model.material import COLOR_NAMES
from app.rules.records import Record
from app.rules.steps import Step

_WAYS: Final = 3


class Way(TypedDict):
    actions: list[str]
    # This is the actor's winning chance, by what they can know.
    chance: float


class ChanceOutcome(TypedDict):
    action: str
    odds: float
    # This is White's winning chance after the outcome.
    chance: NotRequired[float]


class TurnSoFar(TypedDict):
    """A game or a link can begin only with a turn. The actions lead from its beginning to the line's end."""

    position: StartPosition
    text: str
    actions: list[str]


class Judgement(TypedDict, total=False):
    # This is White's winning chance, with both hands open.
    chance: float
    best: list[Way]
    # Chance decides among these.
    outcomes: list[ChanceOutcome]


class AnalysedLine(Judgement):
    # The view is as in a game, with both hands. Its `actor` may be `chance`.
    view: dict[str, Any]
    events: list[Event]
    turn: TurnSoFar


def play_line(start: State, actions: Sequence[str]) -> list[Step]:
    """Plays the actions. Raises a Refusal that names the `index` of an illegal one."""
    steps: list[Step] = []
    try:
        steps.extend(replay(start, actions))
    except IllegalAction as error:
        refusal = illegal(error)
        raise Refusal(refusal.code, str(refusal), **refusal.details, index=len(steps)) from None
    return steps


def state_after(start: State, actions: Sequence[str]) -> State:
    return play_line(start, actions)[-1].after if actions else start


def state_after_moment(record: Record, moment: int, actions: Sequence[str]) -> State:
    """Plays the record up to a moment of its replay, or to its end, and then the actions."""
    states = chain([record.start], (step.after for step in replay(record.start, record.actions)))
    *_, last = islice((state for state in states if state.actor != CHANCE), moment + 1)
    return state_after(last, actions)


def turn_so_far(start: State, steps: Sequence[Step]) -> tuple[State, list[Step]]:
    """Returns the state in which the last turn began, and that turn's steps."""
    end = steps[-1].after if steps else start
    # The deal has the first turn's number.
    since = list(
        dropwhile(lambda it: it.before.turn_number < end.turn_number or it.before.actor == CHANCE, steps)
    )
    return since[0].before if since else end, since


def follow_line(start: State, actions: Sequence[str], since: int) -> tuple[State, AnalysedLine]:
    """Returns where the actions lead, with the events of those after the first `since`."""
    steps = play_line(start, actions)
    state = steps[-1].after if steps else start
    beginning, in_turn = turn_so_far(start, steps)
    position = to_position(beginning)
    events = cast(list[Event], [event for step in steps[since:] for event in describe(*step)])
    line: AnalysedLine = {
        "view": _view_of(state),
        "events": events,
        "turn": {
            "position": cast(StartPosition, position),
            "text": position_text(position),
            "actions": [step.action for step in in_turn],
        },
    }
    if state.actor == CHANCE:
        line["outcomes"] = _outcomes(state)
    return state, line


def _view_of(state: State) -> dict[str, Any]:
    seat = None if state.actor == CHANCE else state.actor
    view = {**state_view(state, seat, state.hands), "status": "playing", "legal": list(state.legal)}
    if state.winner is not None:
        result: ResultView = {"reason": "king_captured", "winner": COLOR_NAMES[state.winner]}
        return view | {"status": "over", "result": result}
    return (
        view | {"actor": "chance", "decision": state.decision, "step": state.step} if seat is None else view
    )


def _outcomes(state: State) -> list[ChanceOutcome]:
    outcomes = chance_outcomes(state)
    return [
        {"action": each, "odds": round(count / len(outcomes), 4)} for each, count in Counter(outcomes).items()
    ]


def judge(state: State) -> Judgement:
    """Searches the position. This loads the engine, so only a worker may call it."""
    judgement: Judgement = {"chance": round(chance_of(state), 3)}
    if state.actor == CHANCE:
        chances = chances_by_outcome(state)
        judgement["outcomes"] = [
            each | {"chance": round(chances[each["action"]], 3)} for each in _outcomes(state)
        ]
    elif state.actor is not None:
        ways = best_ways(state, _WAYS)
        judgement["best"] = [{"actions": list(line), "chance": round(chance, 3)} for line, chance in ways]
    return judgement
