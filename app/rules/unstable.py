"""What the rest of this project needs from the rules beyond their public names.

Nothing here is promised to other programs: it may change in any release.
"""

from .dead_draw import is_dead_draw
from .engine.moves import promotion_square, threatened_kings
from .events import seen_by, turn_event
from .hints import RulesHints, hints_for
from .house_rules import option_schemas, options_from_text, options_text
from .model import material
from .model.events import Numbered, RulesEvent
from .model.geometry import DROPS, LEAPS, POINTS, SHIFTS, SLIDES, SQUARE_NAMES, TRAITOR_SQUARES, Ray
from .model.material import (
    CARDS,
    COLOR_NAMES,
    COLORS,
    LETTERS,
    MAX_HAND,
    MAX_MONEY,
    MAX_TRAITOR_VALUE,
    ColorName,
    with_entry,
)
from .model.notation import ACTIONS
from .model.options import EDITIONS, FIRST_OPTIONS, NO_HOUSE_RULES, OPTIONS, Edition
from .model.state import Counts, Task
from .model.supply import by_kind, cards_except, deck_size, left_over, promotion_choices, supply
from .positions.first_turn import FirstTurnWin, first_turn_win
from .positions.json_form import Traitor, board_by_square, check_position, first_state, traitor_of
from .positions.problems import PositionProblem
from .positions.text_form import MAX_POSITION_TEXT
from .steps import Step, ends_choice
from .threats import Threats, last_king_is_open, threats_of

__all__ = [
    "ACTIONS",
    "CARDS",
    "COLORS",
    "COLOR_NAMES",
    "DROPS",
    "EDITIONS",
    "FIRST_OPTIONS",
    "LEAPS",
    "LETTERS",
    "MAX_HAND",
    "MAX_MONEY",
    "MAX_POSITION_TEXT",
    "MAX_TRAITOR_VALUE",
    "NO_HOUSE_RULES",
    "OPTIONS",
    "POINTS",
    "SHIFTS",
    "SLIDES",
    "SQUARE_NAMES",
    "TRAITOR_SQUARES",
    "ColorName",
    "Counts",
    "Edition",
    "FirstTurnWin",
    "Numbered",
    "PositionProblem",
    "Ray",
    "RulesEvent",
    "RulesHints",
    "Step",
    "Task",
    "Threats",
    "Traitor",
    "board_by_square",
    "by_kind",
    "cards_except",
    "check_position",
    "deck_size",
    "ends_choice",
    "first_state",
    "first_turn_win",
    "hints_for",
    "is_dead_draw",
    "last_king_is_open",
    "left_over",
    "material",
    "option_schemas",
    "options_from_text",
    "options_text",
    "promotion_choices",
    "promotion_square",
    "seen_by",
    "supply",
    "threatened_kings",
    "threats_of",
    "traitor_of",
    "turn_event",
    "with_entry",
]
