"""Computes the overview's figures. None needs a game to be read, or depends on a running game's secrets."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from typing import Any

from sqlalchemy import Connection

from app.games.storage.socket_counts import count_connected
from app.players.moderation.reports import count_open

from .queries.figures import read_tallies
from .wording import OUTCOMES, REASONS, STATUSES

DAYS_SHOWN = 30
TURNS_PER_BIN = 10
LENGTH_BINS = 13
# By the usual rule, the chi-square test needs five expected rolls of each face.
_ENOUGH_ROLLS = 30


def read_overview(connection: Connection, now: int) -> dict[str, Any]:
    today = datetime.fromtimestamp(now / 1000, UTC).date()
    days = [(today - timedelta(days=ago)).isoformat() for ago in reversed(range(DAYS_SHOWN))]
    tallies = read_tallies(connection, days[0])
    return {
        "games": {status: tallies["status"][status] for status in STATUSES},
        "open_reports": count_open(connection),
        "connected": count_connected(connection),
        "per_day": {day: tallies["day"][day] for day in days},
        "results": {outcome: tallies["winner"][outcome] for outcome in OUTCOMES},
        "reasons": {reason: tallies["reason"][reason] for reason in REASONS},
        "length": length_figures(Counter({int(turns): count for turns, count in tallies["turns"].items()})),
        "die": die_figures([tallies["die"][str(face)] for face in range(1, 7)]),
    }


def length_figures(games_by_turns: Counter[int]) -> dict[str, Any]:
    """Sorts games into bins by their length. The last bin takes all longer games too."""
    bins = [0] * LENGTH_BINS
    for turns, count in games_by_turns.items():
        bins[min((turns - 1) // TURNS_PER_BIN, LENGTH_BINS - 1)] += count
    figures: dict[str, Any] = {"turns_per_bin": TURNS_PER_BIN, "bins": bins}
    lengths, total = sorted(games_by_turns), sum(bins)
    if total:
        up_to = accumulate(games_by_turns[turns] for turns in lengths)
        figures["median"] = next(
            turns for turns, count in zip(lengths, up_to, strict=True) if 2 * count >= total
        )
    return figures


def die_figures(faces: Sequence[int]) -> dict[str, Any]:
    """Tests the die. `p_value` is how often a fair die strays at least this far from the expectation."""
    expected = sum(faces) / 6
    figures: dict[str, Any] = {"faces": list(faces), "expected": expected}
    if sum(faces) >= _ENOUGH_ROLLS:
        chi_square = sum((count - expected) ** 2 / expected for count in faces)
        # The distribution's tail has this closed form for five degrees of freedom.
        beyond = math.sqrt(2 * chi_square / math.pi) * math.exp(-chi_square / 2) * (1 + chi_square / 3)
        figures |= {"chi_square": chi_square, "p_value": math.erfc(math.sqrt(chi_square / 2)) + beyond}
    return figures
