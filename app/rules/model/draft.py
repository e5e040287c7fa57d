"""Defines the scratch copy on which an action is carried out, with the changes that actions share."""

from .material import KIND_INDEX, MAX_MONEY, MAX_TRAITOR_VALUE, with_entry
from .state import Cards, Counts, State


def with_added(pair: tuple[Counts, Counts], color: int, kind: str, change: int) -> tuple[Counts, Counts]:
    counts = list(pair[color])
    counts[KIND_INDEX[kind]] += change
    return with_entry(pair, color, tuple(counts))


def with_card(cards: Cards, card: int) -> Cards:
    return tuple(sorted((*cards, card)))


class Draft:
    """Has the fields of a State, but can be changed. Only the rules package uses it."""

    __slots__ = State._fields[:-1]

    def __init__(self, state: State) -> None:
        (
            self.options,
            self.board,
            self.traitor,
            self.traitor_owner,
            self.traitor_value,
            self.money,
            self.reserves,
            self.captured,
            self.hands,
            self.discards,
            self.turn,
            self.turn_number,
            self.moved,
            self.traitor_moved,
            self.drawn,
            pending,
            self.winner,
            _,
        ) = state
        self.pending = list(pending)

    def freeze(self, legal: tuple[str, ...]) -> State:
        return State(
            self.options,
            self.board,
            self.traitor,
            self.traitor_owner,
            self.traitor_value,
            self.money,
            self.reserves,
            self.captured,
            self.hands,
            self.discards,
            self.turn,
            self.turn_number,
            self.moved,
            self.traitor_moved,
            self.drawn,
            tuple(self.pending),
            self.winner,
            legal,
        )

    def put(self, square: int, letter: str) -> None:
        self.board = f"{self.board[:square]}{letter}{self.board[square + 1 :]}"

    def add_money(self, color: int, change: int) -> None:
        self.money = with_entry(self.money, color, max(0, min(MAX_MONEY, self.money[color] + change)))

    def add_money_with_overflow(self, color: int, gain: int) -> None:
        """Adds money, and takes whatever exceeds the limit off the opponent's money."""
        self.add_money(1 - color, min(0, MAX_MONEY - self.money[color] - gain))
        self.add_money(color, gain)

    def add_to_reserve(self, color: int, kind: str, change: int) -> None:
        self.reserves = with_added(self.reserves, color, kind, change)

    def discard(self, color: int, card: int) -> None:
        hand = self.hands[color]
        place = hand.index(card)
        self.hands = with_entry(self.hands, color, hand[:place] + hand[place + 1 :])
        self.discards = with_card(self.discards, card)

    def take_over(self, color: int) -> None:
        self.traitor_owner = color
        self.traitor_value = min(MAX_TRAITOR_VALUE, self.traitor_value + 1)


AnyState = State | Draft
