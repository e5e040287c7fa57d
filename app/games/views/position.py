"""Builds the parts of a view that show the board, what each side holds, and the supply."""

from functools import lru_cache

from app.rules import BLACK, WHITE, State
from app.rules.model.material import COLOR_NAMES, ColorName
from app.rules.model.state import Cards, Counts
from app.rules.model.supply import by_kind, deck_size, left_over
from app.rules.positions.json_form import board_by_square, traitor_of

from .wire import Holdings, PositionView

# Each colour's hand is given as it is shown, or as None if it is hidden.
Hands = tuple[Cards | None, ...]
HIDDEN: Hands = (None, None)

# Most actions leave these parts unchanged. Views then share one object, which a diff skips.
_cached = lru_cache(maxsize=2048)
_board, _by_kind = _cached(board_by_square), _cached(by_kind)


def position_view(state: State, hands: Hands) -> PositionView:
    return {
        "board": _board(state.board),
        "traitor": traitor_of(state),
        "discards": list(state.discards),
        "deck_size": deck_size(state),
        "turn": COLOR_NAMES[state.turn],
        "white": holdings_view(state, WHITE, hands[WHITE]),
        "black": holdings_view(state, BLACK, hands[BLACK]),
    }


def holdings_view(state: State, color: int, hand: Cards | None) -> Holdings:
    return _holdings(
        state.money[color], state.reserves[color], state.captured[color], len(state.hands[color]), hand
    )


@_cached
def _holdings(money: int, reserve: Counts, captured: Counts, hand_size: int, hand: Cards | None) -> Holdings:
    holdings: Holdings = {
        "money": money,
        "reserve": _by_kind(reserve),
        "captured": _by_kind(captured),
        "hand_size": hand_size,
    }
    return holdings if hand is None else {**holdings, "hand": list(hand)}


def supply_view(state: State) -> dict[ColorName, dict[str, int]]:
    return _supply(state.options.edition, state.board, state.reserves, state.captured)


@_cached
def _supply(
    edition: int, board: str, reserves: tuple[Counts, ...], captured: tuple[Counts, ...]
) -> dict[ColorName, dict[str, int]]:
    return {
        name: left_over(edition, board, reserves[color], captured[color], color)
        for color, name in enumerate(COLOR_NAMES)
    }
