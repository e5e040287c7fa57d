"""Estimates shares and means with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from app.computer.arena.results import Z_95, wilson_interval

_Z_99 = 2.576
# With fewer games, the normal approximation would find differences that do not exist.
_LEAST_GAMES = 20


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def percent(points: float, total: int) -> Estimate | None:
    if not total:
        return None
    low, high = wilson_interval(points, total)
    return Estimate(100 * points / total, 100 * low, 100 * high)


def mean(games: Sequence[Sequence[float]], scale: float = 1) -> Estimate | None:
    """Estimates the mean of all values. As a game's values are correlated, the interval counts games."""
    if sum(map(bool, games)) < 2:
        return None
    half = Z_95 * math.hypot(*_residuals(games))
    middle = _middle(games)
    return Estimate(scale * middle, scale * (middle - half), scale * (middle + half))


def differ(first: Sequence[Sequence[float]], second: Sequence[Sequence[float]]) -> bool:
    """Tests at the 99% level whether two means differ. Games at the same index must share their seed."""
    if min(sum(map(bool, games)) for games in (first, second)) < _LEAST_GAMES:
        return False
    spread = math.dist(_residuals(first), _residuals(second))
    return abs(_middle(first) - _middle(second)) > _Z_99 * spread


def _middle(games: Sequence[Sequence[float]]) -> float:
    return fmean(value for game in games for value in game)


def _residuals(games: Sequence[Sequence[float]]) -> list[float]:
    middle, count = _middle(games), sum(map(len, games))
    return [(sum(game) - middle * len(game)) / count for game in games]
