"""Analyses a finished game turn by turn, for the winning chances, each player's luck and their mistakes.

Chances and luck are judged with both hands open, and a decision by what its player could know.
"""

from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import Final, NamedTuple

from app.rules import BLACK, CHANCE, WHITE, Observation, State, chance_outcomes, observe, replay
from app.rules.coaching.reasons import Reason, reason_for
from app.rules.rescues import rescues_of
from app.rules.steps import Step, ends_choice

from .judge import best_line, chance_of, chances_after, chances_by_outcome, line_from
from .levels import with_any_hand

STEPS: Final = ("move", "trade", "gamble")
# A decision that loses this much of its player's winning chance is a mistake.
MISTAKE: Final = 0.05
# The quick search has the first effort for a `move` step, and the second for any other decision.
_MOVE_EFFORT, _OTHER_EFFORT = 0.2, 0.07
_LINE_EFFORT: Final = 0.1
_DEEP_EFFORT: Final = 1.2
# Every decision gets a quick search, and then one closer look for each (loss, count, effort): while it seems
# to lose `loss`, it is compared with the `count` best other actions. So no mistake rests on the quick search.
_CLOSER_LOOKS: Final = ((0.03, 2, 0.3), (0.04, 1, _DEEP_EFFORT))
# A loss this large needs no further look, as that would hardly ever find it to be no mistake.
_PLAIN_LOSS: Final = 0.15
# A turning point moves the chances by at least this much.
SWING: Final = 0.1
_MAX_TURNING_POINTS: Final = 6


class Point(NamedTuple):
    """Holds White's chance and luck at the end of a turn. Turn 0 is the deal, or the starting position."""

    turn: int
    # This many actions of the record have been played.
    actions: int
    chance: float
    # Luck is what the turn's rolls and draws brought beyond their average.
    luck: float


class Swing(NamedTuple):
    turn: int
    cause: str
    change: float


class Mistake(NamedTuple):
    """Compares a bad choice with a better one. `played` and `better` both run to the end of the choice."""

    turn: int
    player: int
    # This many actions of the record come before the mistake.
    at: int
    played: tuple[str, ...]
    better: tuple[str, ...]
    # These actions follow `better`, up to chance or the turn's end. They may be what makes it better.
    then: tuple[str, ...]
    gain: float
    reason: Reason | None


class Gamble(NamedTuple):
    """Describes a roll or a draw, with the odds that it had."""

    player: int
    # This many actions of the record come before the outcome.
    at: int
    outcome: str
    # This is the winning chance that the outcome brought its player, beyond the average.
    luck: float
    # These outcomes would have saved the king, or else would have been about as lucky or unlucky.
    like: tuple[str, ...]
    odds: float
    is_for_the_king: bool


class Review(NamedTuple):
    """Judges one turn. Pairs are indexed by colour, and measured in that player's own winning chance."""

    # The point is None if the game ended within the turn, other than by a capture.
    point: Point | None
    luck: tuple[float, float]
    # A player's error is split by the steps of the turn.
    error: tuple[dict[str, float], dict[str, float]]
    mistakes: list[Mistake]
    # This roll or draw of the turn mattered most.
    gamble: Gamble | None


def review_turn(state: State, turn: int, played: int, actions: Sequence[str]) -> tuple[State, Review]:
    """Reviews the turn that begins in `state`, after `played` actions. Also returns the state at its end.

    Turn 0 is the deal, or nothing at all in a game that begins from a position.
    """

    def is_within(each: State) -> bool:
        return each.actor == CHANCE if turn == 0 else each.turn_number == turn and each.winner is None

    steps = list(takewhile(lambda step: is_within(step.before), replay(state, actions)))
    error = dict.fromkeys(STEPS, 0.0), dict.fromkeys(STEPS, 0.0)
    gambles: list[Gamble] = []
    mistakes: list[Mistake] = []
    for index, (before, action, _) in enumerate(steps):
        player, at = before.pending[-1].player, played + index
        if before.actor == CHANCE:
            gambles.append(_gamble(steps[index], at, steps[index - 1] if index else None))
            continue
        best, loss = _loss_of(observe(before, player), action)
        error[player][before.step or ""] += loss
        if loss < MISTAKE:
            continue
        if mistakes and at < (last := mistakes[-1]).at + len(last.played):
            mistakes[-1] = last._replace(gain=min(1, last.gain + loss))
        else:
            line = line_from(before, [best], _LINE_EFFORT)
            made, better = _first_choice(steps[index:]), _first_choice(list(replay(before, line)))
            # The loss assumes that the rest of the turn is played well, so the reason does too.
            reason = reason_for(before, line, line_from(before, made, _LINE_EFFORT))
            mistakes.append(Mistake(turn, player, at, made, better, line[len(better) :], loss, reason))
    end = steps[-1].after if steps else state
    luck = [sum(each.luck for each in gambles if each.player == color) for color in (WHITE, BLACK)]
    gamble = max(gambles, key=lambda each: abs(each.luck), default=None)
    point = None if is_within(end) else Point(turn, played + len(steps), chance_of(end), luck[0] - luck[1])
    return end, Review(point, (luck[0], luck[1]), error, mistakes, gamble)


def advice_for(observation: Observation, effort: float) -> tuple[tuple[str, ...], Reason | None]:
    """Returns the seat's best line, and the reason for its first choice. It knows only what the seat does."""
    state, line = with_any_hand(observation), best_line(observation, effort)
    return line, reason_for(state, _first_choice(list(replay(state, line))))


def loss_of_answer(steps: Sequence[Step], solution: str) -> float:
    """Returns the winning chance that a choice gives away, compared with one that begins with `solution`."""
    (seen, first), *later = ((observe(it.before, it.before.pending[-1].player), it.action) for it in steps)
    loss = sum(_loss_of(observation, action)[1] for observation, action in later)
    if first != solution:
        chances = chances_after(seen, _DEEP_EFFORT, [solution, first])
        loss += chances[solution] - chances[first]
    return min(1, max(0, loss))


def _gamble(step: Step, at: int, previous: Step | None) -> Gamble:
    state, outcome, _ = step
    player, outcomes, chances = state.pending[-1].player, chance_outcomes(state), chances_by_outcome(state)
    average = fmean(chances[each] for each in outcomes)
    lucks = {each: (chance - average) * (1 if player == WHITE else -1) for each, chance in chances.items()}
    luck = lucks[outcome]
    saving = rescues_of(previous.before, player)["faces"] if previous and previous.action == "roll" else []
    like = [f"die:{face}" for face in saving] or [each for each in lucks if 2 * lucks[each] * luck >= luck**2]
    odds = sum(each in like for each in outcomes) / len(outcomes)
    return Gamble(player, at, outcome, luck, tuple(like), odds, bool(saving))


def _loss_of(observation: Observation, action: str) -> tuple[str, float]:
    """Returns the best action, and the winning chance that `action` loses compared with it."""
    if len(observation.legal) == 1:
        return action, 0.0
    chances = chances_after(observation, _MOVE_EFFORT if observation.decision == "move" else _OTHER_EFFORT)
    for suspect, count, effort in _CLOSER_LOOKS:
        if max(chances.values()) - chances[action] < suspect:
            break
        rivals = sorted(chances.keys() - {action}, key=lambda each: (-chances[each], each))[:count]
        chances = chances_after(observation, effort, [action, *rivals])
        if max(chances.values()) - chances[action] >= _PLAIN_LOSS:
            break
    best = max(chances, key=chances.__getitem__)
    return best, chances[best] - chances[action]


def _first_choice(steps: Sequence[Step]) -> tuple[str, ...]:
    choice = takewhile(lambda step: not ends_choice(steps[0].before, step.before), steps)
    return tuple(step.action for step in choice)


def play_in(points: Sequence[Point]) -> list[float]:
    """Returns, for each turn, the change in White's chance that luck does not explain."""
    return [
        point.chance - points[index - 1].chance - point.luck if index else 0.0
        for index, point in enumerate(points)
    ]


def turning_points(points: Sequence[Point]) -> list[Swing]:
    """Returns the largest swings, in the order of the game."""
    swings = [
        Swing(point.turn, cause, change)
        for point, play in zip(points, play_in(points), strict=True)
        for cause, change in (("play", play), ("luck", point.luck))
        if abs(change) >= SWING
    ]
    swings.sort(key=lambda swing: -abs(swing.change))
    return sorted(swings[:_MAX_TURNING_POINTS], key=lambda swing: swing.turn)
