"""Figures with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from app.computer.arena.results import Z_95, wilson_interval

_Z_99 = 2.576


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def text(self, digits: int = 1, unit: str = "") -> str:
        return f"{self.value:z.{digits}f}{unit} ({self.low:z.{digits}f} to {self.high:z.{digits}f})".replace(
            "-", "−"
        )


def percent(points: float, total: int) -> Estimate:
    low, high = wilson_interval(points, total) if total else (0, 1)
    return Estimate(100 * points / max(1, total), 100 * low, 100 * high)


def mean(games: Sequence[Sequence[float]], scale: float = 1) -> Estimate:
    """Of all values. Those of one game hang together, so the interval counts games."""
    values = [value for game in games for value in game]
    if not values:
        return Estimate(0, 0, 0)
    middle = fmean(values)
    half = Z_95 * math.hypot(*(sum(game) - middle * len(game) for game in games)) / len(values)
    return Estimate(scale * middle, scale * (middle - half), scale * (middle + half))


def differ(first: Sequence[Sequence[float]], second: Sequence[Sequence[float]]) -> bool:
    """Whether two means differ at 99%, where the games at the same place had the same seed."""

    def residuals(games: Sequence[Sequence[float]]) -> list[float]:
        middle, count = mean(games).value, max(1, sum(map(len, games)))
        return [(sum(game) - middle * len(game)) / count for game in games]

    spread = math.dist(residuals(first), residuals(second))
    return abs(mean(first).value - mean(second).value) > _Z_99 * spread
