"""Defines what all editions share: the players, the kinds of piece, the limits and the cards."""

from typing import Final, Literal, TypeVar

T = TypeVar("T")
ColorName = Literal["white", "black"]

WHITE: Final = 0
BLACK: Final = 1
CHANCE: Final = 2
ACTOR_NAMES: Final = ("white", "black", "chance")
COLOR_NAMES: Final[tuple[ColorName, ColorName]] = ("white", "black")
COLORS: Final = {"white": WHITE, "black": BLACK}

KINDS: Final = "PNBRQK"
KIND_INDEX: Final = {kind: index for index, kind in enumerate(KINDS)}
# The board spells each colour's pieces with these letters, in the order of KINDS.
LETTERS: Final = (KINDS, KINDS.lower())
EMPTY: Final = "."
MAJORS: Final = "RQK"
PROMOTIONS: Final = "NBRQK"

# These ranks are counted from the owner's side of the board.
DROP_RANKS: Final = {"P": (2,), "N": (1, 2, 3), "B": (1, 2), "R": (1,), "Q": (1,), "K": (1, 2)}

MAX_MONEY: Final = 19
MAX_TRAITOR_VALUE: Final = 10

# These cards have an effect. An edition says which of them are in its deck.
CARDS: Final = range(1, 11)
MAX_HAND: Final = 3
DIE_FACES: Final = range(1, 7)


def with_entry(pair: tuple[T, T], color: int, value: T) -> tuple[T, T]:
    """Returns the (White, Black) pair with one colour's value replaced."""
    return (pair[0], value) if color == BLACK else (value, pair[1])


def owner_of(letter: str) -> int:
    return WHITE if letter.isupper() else BLACK


def letter_of(color: int, kind: str) -> str:
    return kind.lower() if color == BLACK else kind


def drop_ranks(color: int, kind: str) -> list[int]:
    """Lists the ranks on which a piece may be dropped, as they are numbered on the board's edge."""
    return sorted(9 - rank if color == BLACK else rank for rank in DROP_RANKS[kind])
