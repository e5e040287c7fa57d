"""Tests the arithmetic of ratings."""

import math
import re
from pathlib import Path

import pytest

from app.competition.ratings.glicko import COMPUTER_RATINGS, MAX_DEVIATION, PROVISIONAL_ABOVE, Rating
from app.computer.levels import LEVELS
from app.games.model.clocks import DAY_MS

DOCS = Path(__file__).parents[3] / "docs"


def test_the_worked_example_of_glickmans_paper():
    """Follows "Example of the Glicko-2 system", with τ = 0.5. The paper rounds, and cuts the last digit."""
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = Rating(1500, 200, 0.06).after(results)
    assert value == pytest.approx(1464.06, abs=0.01)
    assert deviation == pytest.approx(151.52, abs=0.01)
    assert 0.05999 <= volatility < 0.06


def test_a_rating_is_established_by_playing_and_provisional_again_after_a_long_pause():
    rating, games = Rating(), 0
    while not rating.established_for:
        rating, games = rating.after([(COMPUTER_RATINGS[2], games % 2)]), games + 1
    assert games == 10
    assert rating.idle_for(rating.established_for).deviation == pytest.approx(PROVISIONAL_ABOVE)
    assert rating.idle_for(100_000 * DAY_MS).deviation == MAX_DEVIATION


def test_the_computers_ratings_follow_from_the_arenas_results():
    page = (DOCS / "contributors/computer.md").read_text()
    rows = re.findall(r"^\| level \d against the baseline's \| ([\d.]+)%", page, re.MULTILINE)
    *kept, risen = (float(score) / 100 for score in rows)
    assert all(0.4 <= score <= 0.6 for score in kept)
    lead = round(400 * math.log10(risen / (1 - risen)))
    assert [COMPUTER_RATINGS[level].value for level in LEVELS] == [1087, 1500, 1677, 2075 + lead]
