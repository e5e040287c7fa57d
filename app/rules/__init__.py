"""Implements Klaus Thalhammer's Ultimate Gamble Chess as pure functions, with chance as a third actor.

The names below are public; the modules behind them may change in any release.
"""

from .engine.play import apply, chance_outcomes, new_game
from .engine.refusals import IllegalAction
from .events import describe
from .fairness import commitment_of, seeded_chance
from .house_rules import InvalidOptions, options_to_json, read_options
from .model.material import ACTOR_NAMES, BLACK, CHANCE, KINDS, WHITE
from .model.options import EDITION, Options, Prices
from .model.state import State
from .observation import Observation, imagine, observe
from .positions.json_form import from_position, to_position
from .positions.problems import InvalidPosition
from .positions.text_form import position_from_text, position_text
from .steps import replay

__all__ = [
    "ACTOR_NAMES",
    "BLACK",
    "CHANCE",
    "EDITION",
    "KINDS",
    "WHITE",
    "IllegalAction",
    "InvalidOptions",
    "InvalidPosition",
    "Observation",
    "Options",
    "Prices",
    "State",
    "apply",
    "chance_outcomes",
    "commitment_of",
    "describe",
    "from_position",
    "imagine",
    "new_game",
    "observe",
    "options_to_json",
    "position_from_text",
    "position_text",
    "read_options",
    "replay",
    "seeded_chance",
    "to_position",
]
