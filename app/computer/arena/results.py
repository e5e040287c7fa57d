"""What a match leaves behind: its score with an interval, and its games as records."""

import math
from collections.abc import Sequence
from typing import Any, Final

from app.computer.levels import LEVELS
from app.rules import ACTOR_NAMES, EDITION, WHITE, commitment_of

from .matches import Match, Outcome

Z_95: Final = 1.96
_MAX_NAME_LENGTH: Final = 40


def wilson_interval(points: float, games: int) -> tuple[float, float]:
    """Where a share lies with 95% confidence. Draws make it a little wider than it need be."""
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


def record_of(match: Match, outcome: Outcome) -> dict[str, Any]:
    """In the form of a server's records, so that it can be verified and replayed."""
    seed = match.dice_seed(outcome.number)
    players = [
        {"name": "", "computer": int(name)}
        if name in map(str, LEVELS)
        else {"name": name[-_MAX_NAME_LENGTH:]}
        for name in match.names(outcome.number)
    ]
    won = outcome.winner
    return {
        "format": 1,
        "rules": EDITION,
        "options": {name: True for name, value in match.options._asdict().items() if value},
        "players": dict(zip(ACTOR_NAMES, players, strict=False)),
        "actions": outcome.actions,
        "result": {"reason": "turn_limit"}
        if won is None
        else {"winner": ACTOR_NAMES[won], "reason": "king_captured"},
        "fairness": {"commitment": commitment_of(seed), "seed": seed, "entropy": {"white": "", "black": ""}},
    }
