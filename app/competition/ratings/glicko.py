"""Computes what a result does to a rating. Each game is a rating period of its own."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from glicko2.math import mu_to_rating, phi_to_rd, rating_to_mu, rd_to_phi, update_rating

from app.games.model.clocks import DAY_MS

MAX_DEVIATION = 350
PROVISIONAL_ABOVE = 110
# This long without a game adds as much uncertainty as one empty rating period.
_IDLE_PERIOD_MS = 5 * DAY_MS

# Level 2 is set at 1500. The others follow from their scores in the arena: see docs/players/ratings.md.
_COMPUTER_VALUES = {1: 1087, 2: 1500, 3: 1677, 4: 2251}
_COMPUTER_DEVIATION = 50


class Rating(NamedTuple):
    value: float = 1500
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    def after(self, results: Iterable[tuple["Rating", float]]) -> "Rating":
        """Returns the rating after one period, given each opponent and the score against them."""
        games = [(rating_to_mu(each.value), rd_to_phi(each.deviation), score) for each, score in results]
        mu, phi, sigma = update_rating(
            rating_to_mu(self.value), rd_to_phi(self.deviation), self.volatility, games
        )
        return Rating(mu_to_rating(mu), phi_to_rd(phi), sigma)

    def idle_for(self, milliseconds: int) -> "Rating":
        growth = phi_to_rd(self.volatility) ** 2 * max(0, milliseconds) / _IDLE_PERIOD_MS
        return self._replace(deviation=min(MAX_DEVIATION, math.sqrt(self.deviation**2 + growth)))

    @property
    def established_for(self) -> int:
        """Returns the milliseconds without a game that make the rating provisional, or 0 if it is now."""
        periods = (PROVISIONAL_ABOVE**2 - self.deviation**2) / phi_to_rd(self.volatility) ** 2
        return max(0, int(periods * _IDLE_PERIOD_MS))


COMPUTER_RATINGS = {level: Rating(value, _COMPUTER_DEVIATION) for level, value in _COMPUTER_VALUES.items()}
