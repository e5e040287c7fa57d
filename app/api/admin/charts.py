"""Lays out the overview's charts. Widths are percentages, so that text keeps its size."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from app.admin.wording import Wording

PLOT_HEIGHT = 140
_BAR_SHARE = 0.74


class Bar(NamedTuple):
    name: str
    # The label stands under the bar, and is empty where there is no room.
    label: str
    value: int
    middle: float
    height: float


class Chart(NamedTuple):
    bars: list[Bar]
    bar_width: float
    # Each line of the grid has a value and a height.
    grid: list[tuple[int, float]]
    expectation: float | None
    height: int = PLOT_HEIGHT


def axis_step(highest: float) -> int:
    """Returns the smallest round step of which four reach the highest value."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if 4 * step >= highest:
                return step
        power *= 10


def _columns(named: Sequence[tuple[str, str, int]], expected: float | None = None) -> Chart:
    highest = max(1, *(value for _, _, value in named))
    step = axis_step(highest)
    top = -(-highest // step) * step
    scale, slot = PLOT_HEIGHT / top, 100 / len(named)
    bars = [
        # Even one game among thousands shows.
        Bar(
            name,
            label,
            value,
            round((index + 0.5) * slot, 2),
            round(max(value * scale, 1.5), 1) if value else 0,
        )
        for index, (name, label, value) in enumerate(named)
    ]
    grid = [(value, round(value * scale, 1)) for value in range(0, top + 1, step)]
    return Chart(bars, round(slot * _BAR_SHARE, 2), grid, round(expected * scale, 1) if expected else None)


def charts_of(overview: Mapping[str, Any], words: Wording) -> dict[str, Chart]:
    days = [
        (day, words.day_of_month(date.fromisoformat(day)) if index % 7 == 6 else "", count)
        for index, (day, count) in enumerate(overview["per_day"].items(), 4)
    ]
    width, bins = overview["length"]["turns_per_bin"], overview["length"]["bins"]
    lengths = [
        (f"{start + 1}–{start + width}", "" if start % (3 * width) else f"{start + 1}–{start + width}", count)
        for start, count in zip(range(0, width * (len(bins) - 1), width), bins, strict=False)
    ]
    longer = f"{width * len(lengths) + 1}+"
    faces = [(str(face), str(face), count) for face, count in enumerate(overview["die"]["faces"], 1)]
    return {
        "days": _columns(days),
        "length": _columns([*lengths, (longer, longer, bins[-1])]),
        "die": _columns(faces, overview["die"]["expected"]),
    }
