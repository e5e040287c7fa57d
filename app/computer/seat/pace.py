"""Decides how long the computer thinks, and how long it waits so that a person can follow."""

from typing import NamedTuple

from app.computer.budget import seconds_for_a_turn
from app.computer.levels import NODES
from app.games.model.clocks import charge
from app.games.model.game import Game

# On a machine too slow for its nodes, a level stops looking deeper after this wall time.
_SECONDS_FOR_A_MOVE = 1.2
_SECONDS_OTHERWISE = 0.25
# With less clock time than this for a turn, pauses and thinking are shortened.
_FULL_TURN_SECONDS = 5.0
# The pause before a move is longest, so that the other player can read their own roll or card first.
_PAUSES = {"move": 0.8, "trade": 0.4}
_PAUSE_OTHERWISE = 0.6
# Level 4 stays within this for a whole turn: each decision gets at most a share of what is left.
_TURN_SECONDS_OF_LEVEL_4, _SHARE_OF_THE_REST = 1.8, 0.4


class Pace(NamedTuple):
    nodes: int
    thinking_seconds: float
    # At least so long passes from the decision's arrival to the action, thinking included.
    least_seconds: float


def pace_of(game: Game, play_time: int, backlog: float) -> Pace:
    """Paces the computer's current decision, while `backlog` other decisions wait for each worker."""
    time_share = min(1.0, _seconds_for_a_turn(game, play_time) / _FULL_TURN_SECONDS)
    # Pauses go first: thinking is cut only once they are halved.
    effort = min(1.0, 2 * time_share) / max(1.0, backlog)
    decision = game.state.decision or ""
    return Pace(
        round(NODES * effort),
        effort * (_SECONDS_FOR_A_MOVE if decision == "move" else _SECONDS_OTHERWISE),
        time_share * _PAUSES.get(decision, _PAUSE_OTHERWISE),
    )


def within_the_turn(pace: Pace, spent: float) -> Pace:
    """Shortens the pace of level 4, which has already `spent` so many seconds of its turn."""
    most = _SHARE_OF_THE_REST * max(0.0, _TURN_SECONDS_OF_LEVEL_4 - spent)
    return Pace(pace.nodes, min(pace.thinking_seconds, most), min(pace.least_seconds, most))


def _seconds_for_a_turn(game: Game, play_time: int) -> float:
    clock = game.clock
    if clock is None or clock.running is None:
        return _FULL_TURN_SECONDS
    left = max(0, charge(clock, play_time)[0].remaining[clock.running]) / 1000
    return seconds_for_a_turn(left, clock.control.increment)
