"""Builds the parts of a view that show the board, what each side holds, and the supply."""

from functools import lru_cache

from app.rules import BLACK, WHITE, State
from app.rules.model.material import COLOR_NAMES, ColorName
from app.rules.model.supply import by_kind, deck_size, left_over
from app.rules.positions.json_form import board_by_square, traitor_of

from .wire import Holdings, PositionView

# Most actions leave these parts unchanged. Views then share one object, which a diff skips.
_cached = lru_cache(maxsize=1024)
_board, _by_kind, _left_over = _cached(board_by_square), _cached(by_kind), _cached(left_over)


def position_view(state: State) -> PositionView:
    """Shows the position without the cards in either hand."""
    return {
        "board": _board(state.board),
        "traitor": traitor_of(state),
        "discards": list(state.discards),
        "deck_size": deck_size(state),
        "turn": COLOR_NAMES[state.turn],
        "white": _holdings(state, WHITE),
        "black": _holdings(state, BLACK),
    }


def _holdings(state: State, color: int) -> Holdings:
    return {
        "money": state.money[color],
        "reserve": _by_kind(state.reserves[color]),
        "captured": _by_kind(state.captured[color]),
        "hand_size": len(state.hands[color]),
    }


def with_hands(position: PositionView, state: State, *colors: int) -> PositionView:
    """Returns a copy of the position that also shows the hands of these colours."""
    position = position.copy()
    for color in colors:
        name = COLOR_NAMES[color]
        position[name] = {**position[name], "hand": list(state.hands[color])}
    return position


def supply_view(state: State) -> dict[ColorName, dict[str, int]]:
    edition = state.options.edition
    return {
        name: _left_over(edition, state.board, state.reserves[color], state.captured[color], color)
        for color, name in enumerate(COLOR_NAMES)
    }
