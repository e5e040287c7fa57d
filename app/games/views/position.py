"""A view's `position` and `supply`, without the hands: whole, and as the patch from one state to the next.

Making both whole after every action, only to compare them, would cost more than the rules do.
`tests/games/test_rooms.py` holds the patch equal to that comparison.
"""

from functools import lru_cache
from itertools import compress
from operator import attrgetter, ne

from app.rules import BLACK, KINDS, WHITE, State
from app.rules.model import material
from app.rules.model.geometry import SQUARE_NAMES
from app.rules.model.material import COLOR_NAMES
from app.rules.model.state import Counts
from app.rules.model.supply import by_kind, deck_size, left_over, supply
from app.rules.positions.json_form import board_by_square, traitor_of

from .patches import merge_patch
from .wire import Holdings, Patch, PositionView

# In a replay, most actions leave these as they were. A diff then skips them by identity.
_remembered = lru_cache(maxsize=256)
_board, _by_kind, _left_over = _remembered(board_by_square), _remembered(by_kind), _remembered(left_over)

_PIECES = {material.letter_of(color, kind): (color, kind) for color in (WHITE, BLACK) for kind in KINDS}
_TRAITOR, _CARDS = attrgetter("traitor", "traitor_owner", "traitor_value"), attrgetter("hands", "discards")


def position_view(state: State) -> Patch:
    position: PositionView = {
        "board": _board(state.board),
        "traitor": traitor_of(state),
        "discards": list(state.discards),
        "deck_size": deck_size(state),
        "turn": COLOR_NAMES[state.turn],
        "white": _holdings(state, WHITE),
        "black": _holdings(state, BLACK),
    }
    if state.options.unlimited_supply:
        return {"position": position}
    left = {
        name: _left_over(
            state.options.edition, state.board, state.reserves[color], state.captured[color], color
        )
        for color, name in enumerate(COLOR_NAMES)
    }
    return {"position": position, "supply": left}


def _holdings(state: State, color: int) -> Holdings:
    return {
        "money": state.money[color],
        "reserve": _by_kind(state.reserves[color]),
        "captured": _by_kind(state.captured[color]),
        "hand_size": len(state.hands[color]),
    }


def position_patch(old: State, new: State) -> Patch:
    """Between any two states of one game."""
    position: Patch = {}
    # The colours and kinds of the pieces that have come or gone anywhere.
    touched: set[tuple[int, str]] = set()
    if old.board != new.board:
        board = position["board"] = {}
        for square in compress(range(64), map(ne, old.board, new.board)):
            was, letter = old.board[square], new.board[square]
            board[SQUARE_NAMES[square]] = letter if letter in _PIECES else None
            touched.update(_PIECES[each] for each in (was, letter) if each in _PIECES)
    if _TRAITOR(old) != _TRAITOR(new):
        position["traitor"] = merge_patch(traitor_of(old), traitor_of(new))
    if old.discards != new.discards:
        position["discards"] = list(new.discards)
    if _CARDS(old) != _CARDS(new) and deck_size(old) != deck_size(new):
        position["deck_size"] = deck_size(new)
    if old.turn != new.turn:
        position["turn"] = COLOR_NAMES[new.turn]
    for color, name in enumerate(COLOR_NAMES):
        if side := _holdings_patch(old, new, color):
            position[name] = side
            touched.update((color, kind) for kind in (*side.get("reserve", ()), *side.get("captured", ())))
    patch: Patch = {"position": position} if position else {}
    for color, kind in touched:
        if (left := supply(new, color, kind)) != supply(old, color, kind):
            patch.setdefault("supply", {}).setdefault(COLOR_NAMES[color], {})[kind] = left
    return patch


def _holdings_patch(old: State, new: State, color: int) -> Patch:
    patch: Patch = {}
    if old.money[color] != new.money[color]:
        patch["money"] = new.money[color]
    if old.reserves[color] != new.reserves[color]:
        patch["reserve"] = _counts_patch(old.reserves[color], new.reserves[color])
    if old.captured[color] != new.captured[color]:
        patch["captured"] = _counts_patch(old.captured[color], new.captured[color])
    if len(old.hands[color]) != len(new.hands[color]):
        patch["hand_size"] = len(new.hands[color])
    return patch


def _counts_patch(old: Counts, new: Counts) -> Patch:
    return {kind: count or None for kind, was, count in zip(KINDS, old, new, strict=True) if was != count}
