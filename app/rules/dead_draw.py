"""Recognises the one ending that the computer's games show to be a dead draw. This ends no game."""

from .engine.moves import threatened_kings
from .model.material import KIND_INDEX, KINDS, WHITE
from .model.options import EDITIONS
from .model.state import State


def is_dead_draw(state: State) -> bool:
    """Checks that no king is attacked, and each side has just one king and pawns left, even in its supply."""
    # This cheap test comes first, because nearly every state fails it and views ask after each action.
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
