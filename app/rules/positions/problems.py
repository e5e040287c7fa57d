"""Finds and describes the problems of a position."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, TypedDict

from app.rules.model.draft import Draft
from app.rules.model.geometry import LAST_RANK, SQUARE_NAMES
from app.rules.model.material import BLACK, COLORS, KINDS, MAX_HAND, WHITE, letter_of
from app.rules.model.options import EDITIONS
from app.rules.model.supply import deck_size, supply

MESSAGES: Final = {
    "malformed": "{field} must be {expected}",
    "out_of_range": "{field} must be a whole number from {min} to {max}",
    "no_king": "{color} has no king on the board",
    "pawn_on_edge": "no pawn stands on rank 1 or 8, but there is one on {square}",
    "too_many_pieces": "{color} has more of the piece {piece} than exist: {count} of {limit}",
    "hand_too_large": "{color} holds {count} cards, and a hand holds at most {limit}",
    "too_many_cards": "card {card} is there {count} times, and only {limit} exist",
    "empty_deck": "the deck is never empty",
}


class PositionProblem(TypedDict):
    """Describes one problem of a position. Use the stable `code` and its `params` to word a message."""

    code: str
    params: dict[str, str | int]
    message: str


def problem(code: str, **params: str | int) -> PositionProblem:
    return {"code": code, "params": params, "message": MESSAGES[code].format(**params)}


class InvalidPosition(ValueError):
    """The position is malformed, or no game could hold it. The message names the first of `problems`."""

    def __init__(self, message: str = "", problems: Iterable[PositionProblem] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)


def refuse(problems: list[PositionProblem]) -> InvalidPosition:
    return InvalidPosition(problems[0]["message"], problems)


def problems_in(draft: Draft) -> Iterator[PositionProblem]:
    """Yields each reason why no game under the draft's rules could hold its pieces and cards."""
    edition = EDITIONS[draft.options.edition]
    for square in (*LAST_RANK[BLACK], *LAST_RANK[WHITE]):
        if draft.board[square] in "Pp":
            yield problem("pawn_on_edge", square=SQUARE_NAMES[square])
    for name, color in COLORS.items():
        if letter_of(color, "K") not in draft.board:
            yield problem("no_king", color=name)
        for kind in KINDS:
            if (left := supply(draft, color, kind)) < 0:
                limit = edition.pieces_per_color[kind]
                yield problem("too_many_pieces", color=name, piece=kind, count=limit - left, limit=limit)
        if len(draft.hands[color]) > MAX_HAND:
            yield problem("hand_too_large", color=name, count=len(draft.hands[color]), limit=MAX_HAND)
    for card, count in Counter(sorted((*draft.hands[WHITE], *draft.hands[BLACK], *draft.discards))).items():
        if count > edition.copies_per_card:
            yield problem("too_many_cards", card=card, count=count, limit=edition.copies_per_card)
    if deck_size(draft) <= 0:
        yield problem("empty_deck")
