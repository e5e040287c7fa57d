"""Estimates winning chances for the coach, the hints and the answer to a draw offer.

Every answer depends on its arguments alone. The first call loads the engine, so only workers may call.
"""

from collections.abc import Sequence
from functools import reduce

from app.rules import WHITE, Observation, State, apply, observe

from .compiled.cache import has_numba
from .compiled.loading import engine, engine_at_hand
from .levels import with_any_hand

# The search evaluates this many positions for a state's chance, for each outcome of a roll or draw, and for
# a decision at an effort of 1.
_FOR_A_STATE, _FOR_AN_OUTCOME, _FOR_A_DECISION = 600, 150, 8000
_FOR_A_GLANCE = 200
# The best ways have these efforts: to find the candidates, to compare them, and for each later decision.
_TO_FIND, _TO_COMPARE, _TO_GO_ON = 2.0, 4.0, 0.4
# Plain Python gets this share of the search, or a hint would take half a minute.
_WITHOUT_NUMBA = 0.02

# The network's values are discounted, and so too near one half. This factor on their log-odds undoes that.
_SHARPNESS = 1.35


def _calibrated(value: float) -> float:
    """Turns a value into a winning chance. The search's rounding may leave the value just outside 0 to 1."""
    winning, losing = (max(0.0, each) ** _SHARPNESS for each in (value, 1 - value))
    return float(winning / (winning + losing))


def _affordable(evaluations: float) -> int:
    return round(evaluations * (1 if has_numba() else _WITHOUT_NUMBA))


def chance_of(state: State) -> float:
    """Returns White's expected score, with both hands open."""
    if state.winner is not None:
        return float(state.winner == WHITE)
    return _calibrated(engine().white_value(state, _affordable(_FOR_A_STATE)))


def chances_by_outcome(state: State) -> dict[str, float]:
    """Returns White's expected score after each outcome of the roll or draw, with both hands open."""
    evaluations = _affordable(_FOR_AN_OUTCOME * len(state.legal))
    values = engine().values(state, evaluations, among=state.legal)
    return {outcome: _calibrated(value) for outcome, value in values.items()}


def chance_at_a_glance(observation: Observation) -> float:
    """Returns the seat's expected score at any moment of a running game. It never waits for the compiler."""
    white = _calibrated(engine_at_hand().white_value(observation, _FOR_A_GLANCE))
    return white if observation.seat == WHITE else 1 - white


def chances_after(
    observation: Observation, effort: float = 1.0, among: Sequence[str] | None = None
) -> dict[str, float]:
    """Returns the seat's expected score after each legal action, or each of `among`, if it plays on well."""
    values = engine().values(observation, _affordable(effort * _FOR_A_DECISION), among=among or ())
    return {action: _calibrated(values[action]) for action in among or observation.legal}


def best_line(observation: Observation, effort: float = 1.0) -> tuple[str, ...]:
    """Returns the seat's best actions in a row, until chance or the opponent acts, or the turn ends."""
    state, line = with_any_hand(observation), []
    while state.actor == observation.seat and state.turn_number == observation.turn_number:
        chances = chances_after(observe(state, observation.seat), effort)
        line.append(max(chances, key=chances.__getitem__))
        state = apply(state, line[-1])
    return tuple(line)


def line_from(state: State, first: Sequence[str], effort: float) -> tuple[str, ...]:
    """Returns these actions of the actor, and their best way on from there, as `best_line` does."""
    after, player = reduce(apply, first, state), state.pending[-1].player
    if after.actor != player or after.turn_number != state.turn_number:
        return tuple(first)
    return *first, *best_line(observe(after, player), effort)


def best_ways(state: State, count: int) -> list[tuple[tuple[str, ...], float]]:
    """Returns the actor's best lines with their chances, by what the actor knows. The best comes first."""
    seen = observe(state, state.pending[-1].player)
    rough = chances_after(seen, _TO_FIND)
    # Purchases in another order end alike, so two more candidates are looked at than are wanted.
    chances = chances_after(seen, _TO_COMPARE, sorted(rough, key=lambda each: -rough[each])[: count + 2])
    ways: dict[State, tuple[tuple[str, ...], float]] = {}
    for action in sorted(chances, key=lambda each: -chances[each]):
        if len(ways) < count:
            line = line_from(state, [action], _TO_GO_ON)
            ways.setdefault(reduce(apply, line, state), (line, chances[action]))
    return list(ways.values())
