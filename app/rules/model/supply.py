"""The supply and the deck. Neither is stored: both are worked out from the pieces and cards in play."""

from .draft import AnyState
from .material import (
    CARDS,
    COPIES_PER_CARD,
    DECK_SIZE,
    KIND_INDEX,
    KINDS,
    LETTERS,
    PIECES_PER_COLOR,
    PROMOTIONS,
)
from .state import Cards, Counts

_FULL_DECK = tuple(card for card in CARDS for _ in range(COPIES_PER_CARD))


def supply(state: AnyState, color: int, kind: str) -> int:
    """How many pieces of this kind are left to be had. An unlimited supply is always full."""
    if state.options.unlimited_supply:
        return PIECES_PER_COLOR[kind]
    return left_over(state.board, state.reserves[color], state.captured[color], color, kind)


def left_over(board: str, reserve: Counts, captured: Counts, color: int, kind: str) -> int:
    index = KIND_INDEX[kind]
    return PIECES_PER_COLOR[kind] - board.count(LETTERS[color][index]) - reserve[index] - captured[index]


def promotion_choices(state: AnyState, color: int) -> list[str]:
    reserve = state.reserves[color]
    return [kind for kind in PROMOTIONS if reserve[KIND_INDEX[kind]] or supply(state, color, kind)]


def by_kind(counts: Counts) -> dict[str, int]:
    """A reserve or a row of captured pieces by letter, without zeros."""
    return {kind: count for kind, count in zip(KINDS, counts, strict=True) if count}


def cards_except(*groups: Cards) -> list[int]:
    """The cards that are in none of the groups, in ascending order."""
    cards = list(_FULL_DECK)
    for group in groups:
        for card in group:
            cards.remove(card)
    return cards


def deck(state: AnyState) -> list[int]:
    """Sorted by value. The deck is never shuffled: chance picks any of its cards at each draw."""
    return cards_except(*state.hands, state.discards)


def deck_size(state: AnyState) -> int:
    return DECK_SIZE - len(state.hands[0]) - len(state.hands[1]) - len(state.discards)
