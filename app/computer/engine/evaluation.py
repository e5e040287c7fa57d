"""Scores a position by a weighted sum of its features, which is the log-odds that the mover wins."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import Final

from app.rules import Options, Prices
from app.rules.model.material import CARDS
from app.rules.model.options import NO_HOUSE_RULES

from .features import HOLDINGS, SIDE, TACTICS, board_features, holdings_features
from .position import KING, PROMOTION, RESERVE, Position

# A decided game scores WON or -WON. Every other score lies within MAX_SCORE of zero.
WON: Final = 100.0
MAX_SCORE: Final = 20.0
HAND: Final = tuple(f"card_{card}" for card in CARDS)
_OF_MONEY: Final = ("money", "money_beyond_7", "money_beyond_14", "card_7")


class Evaluation:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._side, self._holdings, self._tactics = (
            tuple(weights[name] for name in names) for names in (SIDE, HOLDINGS, TACTICS)
        )
        self.cards = {card: weights[name] for card, name in zip(CARDS, HAND, strict=True)}
        self.holdings = lru_cache(maxsize=20_000)(self._score_holdings)

    def _score_holdings(self, holdings: tuple[int, ...]) -> float:
        return float(sum(map(mul, holdings_features(holdings), self._holdings)))

    def hand(self, cards: Iterable[int]) -> float:
        return sum(self.cards[card] for card in cards)

    def score(self, position: Position) -> tuple[float, bool]:
        """Returns the mover's score without the hands, and whether the mover's last king is attacked."""
        us, them = position.us, position.them
        if not us[KING]:
            return -WON, False
        features = board_features(position)
        if features is None:
            return WON, False
        ours, theirs, tactics = features
        score: float = (
            sum(map(mul, ours, self._side))
            - sum(map(mul, theirs, self._side))
            + sum(map(mul, tactics, self._tactics))
            + self.holdings(us[RESERVE:PROMOTION])
            - self.holdings(them[RESERVE:PROMOTION])
        )
        return score if -MAX_SCORE < score < MAX_SCORE else math.copysign(MAX_SCORE, score), bool(
            tactics[_CHECK]
        )


_CHECK: Final = TACTICS.index("check")


def tuned(options: Options = NO_HOUSE_RULES) -> Evaluation:
    """Returns the evaluation with the weights that scripts/tune_evaluation.py found at the standard prices.

    Where pieces cost more, money is worth less in proportion. Otherwise it would be hoarded.
    """
    return _with_money_worth(round(min(1.0, sum(Prices()) / sum(options.prices)), 1))


@cache
def _with_money_worth(share: float) -> Evaluation:
    weights = json.loads(files(__package__).joinpath("weights.json").read_text())
    return Evaluation(weights | {name: weights[name] * share for name in _OF_MONEY})


def chance_of(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def score_of(chance: float) -> float:
    """Inverts `chance_of`, and keeps the score within MAX_SCORE of zero."""
    edge = chance_of(-MAX_SCORE)
    chance = min(max(chance, edge), 1 - edge)
    return math.log(chance / (1 - chance))
