"""A finished game's winning chances, turn by turn, split into luck and play. Both hands are open here."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

from app.rules import BLACK, CHANCE, WHITE, State, apply, chance_outcomes

from .evaluation import tuned
from .search import Search
from .turns import Turn

_DEPTH: Final = 2
# A turning point moves the chances by at least this much.
_SWING: Final = 0.15
_MAX_TURNING_POINTS: Final = 6


class Point(NamedTuple):
    """The end of a turn; turn 0 is the deal. All shares are White's."""

    turn: int
    # How many actions of the record have been played.
    actions: int
    chance: float
    # What the turn's rolls and draws brought beyond their average.
    luck: float


class Swing(NamedTuple):
    turn: int
    cause: str
    change: float


def review_turn(state: State, played: int, actions: Sequence[str]) -> tuple[State, Point] | None:
    """Of the turn that begins in `state`, after `played` actions. None if `actions` end before it does."""
    is_deal = played == 0
    number = 0 if is_deal else state.turn_number
    frame = state._replace(turn=BLACK, turn_number=0) if is_deal else state
    turn = Turn(Search(tuned()), frame, WHITE, _DEPTH, width=1)
    luck = 0.0
    for count, action in enumerate(actions, played + 1):
        if state.actor == CHANCE:
            chances = {outcome: turn.chance(apply(state, outcome)) for outcome in state.legal}
            luck += chances[action] - fmean(chances[outcome] for outcome in chance_outcomes(state))
        state = apply(state, action)
        is_over = state.actor != CHANCE if is_deal else state.turn_number != number
        if is_over or state.winner is not None:
            return state, Point(number, count, turn.chance(state), luck)
    return None


def play_in(points: Sequence[Point]) -> list[float]:
    """For each turn, the part of its change that luck does not explain."""
    return [
        point.chance - points[index - 1].chance - point.luck if index else 0.0
        for index, point in enumerate(points)
    ]


def turning_points(points: Sequence[Point]) -> list[Swing]:
    """The largest swings, in the order of the game."""
    swings = [
        Swing(point.turn, cause, change)
        for point, play in zip(points, play_in(points), strict=True)
        for cause, change in (("play", play), ("luck", point.luck))
        if abs(change) >= _SWING
    ]
    swings.sort(key=lambda swing: -abs(swing.change))
    return sorted(swings[:_MAX_TURNING_POINTS], key=lambda swing: swing.turn)
