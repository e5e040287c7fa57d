"""Reports a match's score with its interval, and turns its games into records."""

import math
from collections.abc import Sequence
from typing import Any, Final

from app.computer.levels import LEVELS
from app.rules import ACTOR_NAMES, WHITE, commitment_of
from app.rules.records import Fairness, Player, Record, Result, record_to_json

from .matches import Match, Outcome

Z_95: Final = 1.96
_MAX_NAME_LENGTH: Final = 40


def wilson_interval(points: float, games: int) -> tuple[float, float]:
    """Returns the 95% interval of the share of points. Draws make it a little wider than it need be."""
    share, spread = points / games, Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def summary(match: Match, outcomes: Sequence[Outcome]) -> str:
    games, points = len(outcomes), [outcome.points for outcome in outcomes]
    low, high = wilson_interval(sum(points), games)
    turns = sum(outcome.turns for outcome in outcomes)
    first, second = (
        2000 * sum(outcome.seconds[(outcome.number + side) % 2] for outcome in outcomes) / turns
        for side in (0, 1)
    )
    white_wins = sum(outcome.winner == WHITE for outcome in outcomes)
    return (
        f"{match.first} against {match.second}: {sum(points) / games:.1%} (95%: {low:.1%} to {high:.1%})\n"
        f"{games} games: {points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost; "
        f"White won {white_wins}; {turns / games:.1f} turns on average\n"
        f"CPU time per turn: {first:.1f} ms and {second:.1f} ms"
    )


def saved_game(match: Match, outcome: Outcome) -> dict[str, Any]:
    seed, winner = match.dice_seed(outcome.number), outcome.winner
    players = [
        Player(computer=int(name)) if name in map(str, LEVELS) else Player(name[-_MAX_NAME_LENGTH:])
        for name in match.names(outcome.number)
    ]
    record = Record(
        actions=tuple(outcome.actions),
        options=match.options,
        players=dict(zip(ACTOR_NAMES, players, strict=False)),
        result=Result("turn_limit") if winner is None else Result("king_captured", ACTOR_NAMES[winner]),
        fairness=Fairness(commitment_of(seed), seed),
    )
    return record_to_json(record)
