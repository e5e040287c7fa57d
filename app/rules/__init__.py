"""The rules of Klaus Thalhammer's Ultimate Gamble Chess: pure, immutable, with chance as an actor.

The names below are public; the modules behind them are not. `unstable` has more for this project only.
"""

from .engine.play import apply, chance_outcomes, new_game
from .engine.refusals import IllegalAction
from .events import describe
from .fairness import commitment_of, seeded_chance
from .model.material import ACTOR_NAMES, BLACK, CHANCE, EDITION, KINDS, WHITE
from .model.state import Options, State
from .observation import Observation, imagine, observe
from .positions import InvalidPosition, from_position, to_position
from .steps import replay

__all__ = [
    "ACTOR_NAMES",
    "BLACK",
    "CHANCE",
    "EDITION",
    "KINDS",
    "WHITE",
    "IllegalAction",
    "InvalidPosition",
    "Observation",
    "Options",
    "State",
    "apply",
    "chance_outcomes",
    "commitment_of",
    "describe",
    "from_position",
    "imagine",
    "new_game",
    "observe",
    "replay",
    "seeded_chance",
    "to_position",
]
