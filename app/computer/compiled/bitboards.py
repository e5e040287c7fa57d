"""Represents sets of squares as signed 64-bit integers, and finds the squares that a piece attacks."""

from collections.abc import Iterable

import numpy as np

from app.rules import KINDS
from app.rules.model.geometry import DROPS, LEAPS, POINTS, SHIFTS, TRAITOR_SQUARES, Ray

from .jit import Array, compiled, leading_zeros, trailing_zeros

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)


def _bits(squares: Iterable[int]) -> int:
    return int.from_bytes(sum(1 << square for square in squares).to_bytes(8), signed=True)


def _table(rays: Iterable[Ray]) -> Array:
    return np.array([_bits(target for target, _ in ray) for ray in rays], np.int64)


def _reach(directions: list[tuple[int, int]], length: int) -> list[int]:
    """Returns, for each square of an empty board, the squares within `length` steps in these directions."""
    return [
        _bits(
            square + (across + 8 * up) * step
            for across, up in directions
            for step in range(1, length + 1)
            if 0 <= square % 8 + across * step < 8 and 0 <= square // 8 + up * step < 8
        )
        for square in range(64)
    ]


KNIGHT_REACH, KING_REACH, NEIGHBORS = _table(LEAPS["N"]), _table(LEAPS["K"]), _table(SHIFTS)
PAWN_STEP = np.array([_reach([(0, up)], 1) for up in (1, -1)], np.int64)
PAWN_ATTACKS = np.array([_reach([(-1, up), (1, up)], 1) for up in (1, -1)], np.int64)
DROP_SQUARES = np.array([_table(drops[kind] for kind in KINDS) for drops in DROPS])
LAST_RANK = np.array([_bits(range(56, 64)), _bits(range(8))], np.int64)
ALL_POINTS = _bits(POINTS.values())
TRAITOR_REACH = np.array([_bits(TRAITOR_SQUARES.get(point, ())) for point in range(64)], np.int64)

_DIAGONAL, _ANTIDIAGONAL, _FILE, _RANK = range(4)
_LINES = [(1, 1), (-1, 1), (0, 1), (1, 0)]
# _UP holds the rays toward higher squares, and _DOWN those toward lower squares.
_UP = np.array([_reach([(across, up)], 7) for across, up in _LINES], np.int64)
_DOWN = np.array([_reach([(-across, -up)], 7) for across, up in _LINES], np.int64)
# An enemy pawn on one of these squares could stop a pawn.
PAWN_PATH = np.array(
    [
        [
            np.bitwise_or.reduce(
                [
                    ahead[_FILE, other]
                    for other in (square - 1, square, square + 1)
                    if other // 8 == square // 8
                ]
            )
            for square in range(64)
        ]
        for ahead in (_UP, _DOWN)
    ]
)


@compiled
def _along(line: int, square: int, occupied: int) -> int:
    up, down = _UP[line, square], _DOWN[line, square]
    # The corners stand in for a missing blocker: nothing lies beyond them.
    up ^= _UP[line, trailing_zeros(up & occupied | -1 << 63)]
    down ^= _DOWN[line, 63 - leading_zeros(down & occupied | 1)]
    return int(up | down)


@compiled
def attacks(color: int, kind: int, square: int, occupied: int) -> int:
    if kind == PAWN:
        return int(PAWN_ATTACKS[color, square])
    if kind == KNIGHT:
        return int(KNIGHT_REACH[square])
    if kind == KING:
        return int(KING_REACH[square])
    squares = 0
    if kind != ROOK:
        squares |= _along(_DIAGONAL, square, occupied) | _along(_ANTIDIAGONAL, square, occupied)
    if kind != BISHOP:
        squares |= _along(_FILE, square, occupied) | _along(_RANK, square, occupied)
    return squares


@compiled
def between(one: int, other: int) -> int:
    """Returns the squares between two squares, or the empty set if they share no line."""
    low, high = min(one, other), max(one, other)
    squares = 0
    for line in range(4):
        squares |= _UP[line, low] & _DOWN[line, high]
    return squares
