"""What the rest of this project needs from the rules beyond their public names.

Nothing here is promised to other programs: it may change in any release.
"""

from .engine.moves import threatened_kings
from .engine.play import promotion_square
from .events import seen_by
from .hints import RulesHints, hints_for
from .model import material
from .model.events import Numbered, RulesEvent
from .model.geometry import DROPS, LEAPS, POINTS, SHIFTS, SLIDES, SQUARE_NAMES, TRAITOR_SQUARES, Ray
from .model.material import (
    CARDS,
    COLOR_NAMES,
    COLORS,
    COPIES_PER_CARD,
    LETTERS,
    MAX_HAND,
    MAX_MONEY,
    MAX_TRAITOR_VALUE,
    PIECES_PER_COLOR,
    PRICES,
    SAVING,
    ColorName,
    with_entry,
)
from .model.notation import ACTIONS
from .model.state import Counts, Task
from .model.supply import by_kind, deck_size, left_over, promotion_choices, supply
from .positions import Traitor, board_by_square, traitor_of

__all__ = [
    "ACTIONS",
    "CARDS",
    "COLORS",
    "COLOR_NAMES",
    "COPIES_PER_CARD",
    "DROPS",
    "LEAPS",
    "LETTERS",
    "MAX_HAND",
    "MAX_MONEY",
    "MAX_TRAITOR_VALUE",
    "PIECES_PER_COLOR",
    "POINTS",
    "PRICES",
    "SAVING",
    "SHIFTS",
    "SLIDES",
    "SQUARE_NAMES",
    "TRAITOR_SQUARES",
    "ColorName",
    "Counts",
    "Numbered",
    "Ray",
    "RulesEvent",
    "RulesHints",
    "Task",
    "Traitor",
    "board_by_square",
    "by_kind",
    "deck_size",
    "hints_for",
    "left_over",
    "material",
    "promotion_choices",
    "promotion_square",
    "seen_by",
    "supply",
    "threatened_kings",
    "traitor_of",
    "with_entry",
]
