"""Represents sets of squares as 64-bit numbers, with a1 as the lowest bit, and lists what pieces attack."""

from collections.abc import Iterable
from typing import Final

from app.rules import BLACK, KINDS, WHITE
from app.rules.model.geometry import DROPS, LEAPS, SLIDES, TRAITOR_SQUARES, Ray


def _mask(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def squares_in(mask: int) -> list[int]:
    squares = []
    while mask:
        square = mask.bit_length() - 1
        squares.append(square)
        mask ^= 1 << square
    return squares


class _SliderAttacks(dict[int, int]):
    """Maps the pieces on a slider's lines to the squares that it attacks. It fills itself on demand."""

    def __init__(self, rays: tuple[Ray, ...]) -> None:
        self.rays = rays

    def __missing__(self, blockers: int) -> int:
        attacks = 0
        for ray in self.rays:
            for square, _ in ray:
                attacks |= 1 << square
                if blockers >> square & 1:
                    break
        self[blockers] = attacks
        return attacks


def _inner_lines(kind: str) -> tuple[int, ...]:
    return tuple(_mask(square for ray in rays for square, _ in ray[:-1]) for rays in SLIDES[kind])


KNIGHT_ATTACKS: Final = tuple(_mask(square for square, _ in leaps) for leaps in LEAPS["N"])
KING_ATTACKS: Final = tuple(_mask(square for square, _ in leaps) for leaps in LEAPS["K"])
# Look attacks up as BISHOP_ATTACKS[square][occupied & BISHOP_LINES[square]].
BISHOP_ATTACKS: Final = tuple(_SliderAttacks(rays) for rays in SLIDES["B"])
ROOK_ATTACKS: Final = tuple(_SliderAttacks(rays) for rays in SLIDES["R"])
BISHOP_LINES: Final = _inner_lines("B")
ROOK_LINES: Final = _inner_lines("R")
BETWEEN: Final = tuple(
    {ray[end][0]: _mask(square for square, _ in ray[:end]) for ray in rays for end in range(len(ray))}
    for rays in SLIDES["Q"]
)

EVERYWHERE: Final = (1 << 64) - 1
_NOT_FILE_A: Final = _mask(square for square in range(64) if square % 8 != 0)
_NOT_FILE_H: Final = _mask(square for square in range(64) if square % 8 != 7)
CENTER: Final = _mask(rank * 8 + file for rank in range(2, 6) for file in range(2, 6))
# Each colour counts the ranks from its own side.
RANKS: Final = (
    {rank + 1: 0xFF << 8 * rank for rank in range(8)},
    {rank + 1: 0xFF << 56 - 8 * rank for rank in range(8)},
)
DROP_ZONES: Final = tuple(
    tuple(_mask(square for square, _ in DROPS[color][kind]) for kind in KINDS) for color in (WHITE, BLACK)
)
KING_DISTANCE: Final = tuple(
    tuple(max(abs(one % 8 - other % 8), abs(one // 8 - other // 8)) for other in range(64))
    for one in range(64)
)
TRAITOR_ATTACKS: Final = {point: _mask(squares) for point, squares in TRAITOR_SQUARES.items()}
# The traitor needs this many steps from a point until it touches a square.
TRAITOR_DISTANCE: Final = {
    point: tuple(
        min(abs(near % 8 - square % 8) + abs(near // 8 - square // 8) for near in squares)
        for square in range(64)
    )
    for point, squares in TRAITOR_SQUARES.items()
}


def pawn_attacks(pawns: int, color: int) -> int:
    if color == WHITE:
        return ((pawns & _NOT_FILE_A) << 7 | (pawns & _NOT_FILE_H) << 9) & EVERYWHERE
    return (pawns & _NOT_FILE_A) >> 9 | (pawns & _NOT_FILE_H) >> 7


def pawn_steps(pawns: int, color: int) -> int:
    return pawns << 8 & EVERYWHERE if color == WHITE else pawns >> 8
