"""Works out the supply and the deck, which are not stored, from the pieces and cards in play."""

from functools import cache

from .draft import AnyState
from .material import KIND_INDEX, KINDS, LETTERS, PROMOTIONS
from .options import EDITIONS, Options
from .state import Cards, Counts


def supply(state: AnyState, color: int, kind: str) -> int:
    """Counts the pieces of this kind that the colour can still get. An unlimited supply is always full."""
    options = state.options
    if options.unlimited_supply:
        return EDITIONS[options.edition].pieces_per_color[kind]
    index, in_the_box = KIND_INDEX[kind], EDITIONS[options.edition].pieces_per_color[kind]
    in_use = state.board.count(LETTERS[color][index]) + state.reserves[color][index]
    return in_the_box - in_use - state.captured[color][index]


def left_over(edition: int, board: str, reserve: Counts, captured: Counts, color: int) -> dict[str, int]:
    in_the_box = EDITIONS[edition].pieces_per_color
    return {
        kind: in_the_box[kind] - board.count(letter) - held - lost
        for kind, letter, held, lost in zip(KINDS, LETTERS[color], reserve, captured, strict=True)
    }


def promotion_choices(state: AnyState, color: int) -> list[str]:
    reserve = state.reserves[color]
    return [kind for kind in PROMOTIONS if reserve[KIND_INDEX[kind]] or supply(state, color, kind)]


def by_kind(counts: Counts) -> dict[str, int]:
    return {kind: count for kind, count in zip(KINDS, counts, strict=True) if count}


@cache
def _full_deck(number: int) -> Cards:
    edition = EDITIONS[number]
    return tuple(card for card in edition.cards for _ in range(edition.copies_per_card))


def cards_except(options: Options, *groups: Cards) -> list[int]:
    """Lists the cards that are in none of the groups, in ascending order."""
    cards = list(_full_deck(options.edition))
    for group in groups:
        for card in group:
            cards.remove(card)
    return cards


def deck(state: AnyState) -> list[int]:
    """Lists the deck in ascending order. It is never shuffled: chance picks any of its cards at each draw."""
    return cards_except(state.options, *state.hands, state.discards)


def deck_size(state: AnyState) -> int:
    cards = len(_full_deck(state.options.edition))
    return cards - len(state.hands[0]) - len(state.hands[1]) - len(state.discards)
