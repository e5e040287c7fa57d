"""Estimates winning chances for the coach with level 4's search, or level 3's where Numba is missing.

Every answer depends on its arguments alone. The first call loads the engine, so only workers may call.
"""

from collections.abc import Sequence

from app.rules import WHITE, Observation, State, apply, imagine, observe

from .compiled.loading import engine, has_numba
from .engine.evaluation import tuned
from .engine.search import Search
from .engine.turns import Turn, estimated_chance

# Level 4's search evaluates this many positions for a state's chance, and for a decision at an effort of 1.
_FOR_A_STATE, _FOR_A_DECISION = 800, 8000

# The network's values are discounted, and so too near one half. This factor on their log-odds undoes that.
_SHARPNESS = 1.25


def _calibrated(value: float) -> float:
    """Turns a value into a winning chance. The search's rounding may leave the value just outside 0 to 1."""
    winning, losing = (max(0.0, each) ** _SHARPNESS for each in (value, 1 - value))
    return float(winning / (winning + losing))


def chance_of(state: State) -> float:
    """Returns White's expected score, with both hands open."""
    if state.winner is not None:
        return float(state.winner == WHITE)
    if has_numba():
        return _calibrated(engine().white_chance(state, _FOR_A_STATE))
    return estimated_chance(state, WHITE)


def chances_after(
    observation: Observation, effort: float = 1.0, among: Sequence[str] | None = None
) -> dict[str, float]:
    """Returns the seat's expected score after each legal action, or each of `among`, if it plays on well.

    Weak actions get little search, and none is rated above the best of those that got much. The actions of
    `among` share the effort evenly.
    """
    actions = among or observation.legal
    if has_numba():
        found = engine().choices(observation, round(effort * _FOR_A_DECISION), among=among or ())
        # The cap lies a little below the best trusted value, so that a trusted action always comes first.
        most = 0.9999 * max(choice.chance for choice in found if choice.is_trusted)
        chances = {
            each.action: each.chance if each.is_trusted or among else min(each.chance, most) for each in found
        }
        return {action: _calibrated(chances[action]) for action in actions}
    state = _with_any_hand(observation)
    turn = Turn(Search(tuned(state.options)), state, observation.seat, 1 if among else None, width=1)
    return {action: turn.chance(apply(state, action)) for action in actions}


def best_line(observation: Observation, effort: float = 1.0) -> tuple[str, ...]:
    """Returns the seat's best actions in a row, until chance or the opponent acts, or the turn ends."""
    state, line = _with_any_hand(observation), []
    while state.actor == observation.seat and state.turn_number == observation.turn_number:
        chances = chances_after(observe(state, observation.seat), effort)
        line.append(max(chances, key=chances.__getitem__))
        state = apply(state, line[-1])
    return tuple(line)


def _with_any_hand(observation: Observation) -> State:
    return imagine(observation, observation.unseen[: observation.opponent_hand_size])
