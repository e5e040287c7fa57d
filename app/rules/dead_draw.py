"""The one ending that the computer's games show to be a dead draw. It is advice, and ends no game."""

from .engine.moves import threatened_kings
from .model.material import KIND_INDEX, KINDS, WHITE
from .model.options import EDITIONS
from .model.state import State


def is_dead_draw(state: State) -> bool:
    """Each side has one king and otherwise only pawns, in its reserve and supply too. No king is attacked."""
    # Nearly every state fails here, and a view asks after each action.
    if not state.captured[WHITE][KIND_INDEX["K"]] or state.options.unlimited_supply:
        return False
    in_the_box = EDITIONS[state.options.edition].pieces_per_color
    is_spent = all(
        in_the_box[kind] - lost == (1 if kind == "K" else 0)
        for captured in state.captured
        for kind, lost in zip(KINDS, captured, strict=True)
        if kind != "P"
    )
    return is_spent and not threatened_kings(state)
