"""How good a position is: a weighted sum of its features, which is the log-odds that the mover wins."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import Final

from app.rules.unstable import CARDS

from .features import ARMY, PURSE, TACTICS, board_features, purse_features
from .position import KING, PROMOTION, RESERVE, Position

# The score of a game that is decided. Every other score lies within LIKELY.
WON: Final = 100.0
LIKELY: Final = 20.0
HAND: Final = tuple(f"card_{card}" for card in CARDS)


class Evaluation:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._army, self._purse, self._tactics = (
            tuple(weights[name] for name in names) for names in (ARMY, PURSE, TACTICS)
        )
        self.cards = {card: weights[name] for card, name in zip(CARDS, HAND, strict=True)}
        self.purse = lru_cache(maxsize=20_000)(self._score_purse)

    def _score_purse(self, purse: tuple[int, ...]) -> float:
        return float(sum(map(mul, purse_features(purse), self._purse)))

    def hand(self, cards: Iterable[int]) -> float:
        return sum(self.cards[card] for card in cards)

    def score(self, position: Position) -> tuple[float, bool]:
        """The score without the hands, and whether the mover's last king is attacked."""
        us, them = position[1], position[2]
        if not us[KING]:
            return -WON, False
        features = board_features(position)
        if features is None:
            return WON, False
        ours, theirs, tactics = features
        score: float = (
            sum(map(mul, ours, self._army))
            - sum(map(mul, theirs, self._army))
            + sum(map(mul, tactics, self._tactics))
            + self.purse(us[RESERVE:PROMOTION])
            - self.purse(them[RESERVE:PROMOTION])
        )
        return score if -LIKELY < score < LIKELY else math.copysign(LIKELY, score), bool(tactics[_CHECK])


_CHECK: Final = TACTICS.index("check")


@cache
def tuned() -> Evaluation:
    """With the weights that scripts/tune_evaluation.py found."""
    return Evaluation(json.loads(files(__package__).joinpath("weights.json").read_text()))


def chance_of(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def score_of(chance: float) -> float:
    """The inverse of `chance_of`, up to LIKELY."""
    edge = chance_of(-LIKELY)
    chance = min(max(chance, edge), 1 - edge)
    return math.log(chance / (1 - chance))
