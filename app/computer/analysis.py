"""A finished game's winning chances, turn by turn, split into luck and play. Both hands are open here."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from app.rules import CHANCE, WHITE, State, apply, chance_outcomes, replay

from .engine.evaluation import WON, chance_of, score_of, tuned
from .engine.search import Search
from .engine.turns import Turn, scored_actions

_MOVES: Final = 2
# A turning point moves the chances by at least this much.
_SWING: Final = 0.1
_MAX_TURNING_POINTS: Final = 6


class Point(NamedTuple):
    """The end of a turn; turn 0 is the deal, or the position at the start. All shares are White's."""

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


class _Review(Turn):
    """Values the end of a turn twice: by playing the whole of the next one, and by a search of two moves.

    The first overrates the player to move and the second underrates them, so they are averaged.
    """

    def __init__(self, state: State) -> None:
        super().__init__(Search(tuned(state.options)), state, WHITE, depth=2, width=1)
        self._next_turn_gains: dict[object, float] = {}

    def score(self, state: State, depth: int | None = None) -> float:
        score = super().score(state)
        if depth is None or abs(score) == WON or state.decision != "move":
            return score
        # What the next turn adds hardly depends on the cards and the money of the player who waits.
        mover = state.turn
        key = (state.board, state.traitor, state.traitor_owner, state.money[mover], state.hands[mover])
        if key not in self._next_turn_gains:
            self._next_turn_gains[key] = self._score_after_next_turn(state, depth) - score
        return score + self._next_turn_gains[key]

    def _score_after_next_turn(self, state: State, depth: int) -> float:
        moves = scored_actions(self.search, state)
        is_mated = moves[0][0] == -WON
        # When no move saves the king, any might be the first half of an escape.
        moves = moves if is_mated else moves[:_MOVES]
        following = Turn(self.search, state, WHITE, depth=None, width=1)
        chances = [following.chance(apply(state, move)) for _, move in moves]
        played = max(chances) if state.turn == WHITE else min(chances)
        return score_of(played if is_mated else (played + chance_of(super().score(state, depth))) / 2)


def review_start(state: State, actions: Sequence[str]) -> tuple[State, Point] | None:
    """Like `review_turn`, for turn 0: the deal, or nothing at all in a game that begins from a position."""
    turn = _Review(state._replace(turn=1 - state.turn, turn_number=0))
    if state.actor != CHANCE:
        return state, Point(0, 0, turn.chance(state), 0.0)
    return _review(turn, state, 0, actions, lambda after: after.actor != CHANCE)


def review_turn(state: State, played: int, actions: Sequence[str]) -> tuple[State, Point] | None:
    """Reviews the turn that begins in `state`, after `played` actions of the game.

    Returns the state and the point at its end, or None if `actions` stop before that.
    """
    return _review(
        _Review(state), state, played, actions, lambda after: after.turn_number != state.turn_number
    )


def _review(
    turn: _Review, state: State, played: int, actions: Sequence[str], ends: Callable[[State], bool]
) -> tuple[State, Point] | None:
    luck = 0.0
    for count, (before, action, after) in enumerate(replay(state, actions), played + 1):
        if before.actor == CHANCE:
            chances = {outcome: turn.chance(apply(before, outcome)) for outcome in before.legal}
            luck += chances[action] - fmean(chances[outcome] for outcome in chance_outcomes(before))
        if ends(after) or after.winner is not None:
            return after, Point(turn.number, count, turn.chance(after), luck)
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
