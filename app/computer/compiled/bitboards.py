"""Represents sets of squares as 64 bits, and finds the squares that a piece attacks."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from app.rules import KINDS
from app.rules.model.geometry import DROPS, LEAPS, POINTS, SHIFTS, TRAITOR_SQUARES, Ray

from .jit import inlined, leading_zeros, trailing_zeros
from .records import table

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def _targets(rays: Iterable[Ray]) -> list[int]:
    return [_bits(target for target, _ in ray) for ray in rays]


def _ray(across: int, up: int, length: int) -> list[int]:
    """Returns, for each square of an empty board, the squares within `length` steps in this direction."""
    return [
        _bits(
            square + (across + 8 * up) * step
            for step in range(1, length + 1)
            if 0 <= square % 8 + across * step < 8 and 0 <= square // 8 + up * step < 8
        )
        for square in range(64)
    ]


KNIGHT_REACH, KING_REACH, NEIGHBORS = (table(_targets(rays)) for rays in (LEAPS["N"], LEAPS["K"], SHIFTS))
PAWN_STEP = table([_ray(0, up, 1) for up in (1, -1)])
PAWN_ATTACKS = table([list(map(or_, _ray(-1, up, 1), _ray(1, up, 1))) for up in (1, -1)])
DROP_SQUARES = table([_targets(drops[kind] for kind in KINDS) for drops in DROPS])
LAST_RANK = table([_bits(range(56, 64)), _bits(range(8))])
ALL_POINTS = _bits(POINTS.values())
TRAITOR_REACH = table([_bits(TRAITOR_SQUARES.get(point, ())) for point in range(64)])
# The traitor could capture on these squares after one step.
TRAITOR_RANGE = table(
    [
        reduce(or_, (TRAITOR_REACH[to] for to in range(64) if NEIGHBORS[point] >> to & 1), 0)
        for point in range(64)
    ]
)

_DIAGONAL, _ANTIDIAGONAL, _FILE, _RANK = range(4)
_LINES = [(1, 1), (-1, 1), (0, 1), (1, 0)]
# _UP holds the rays toward higher squares, and _DOWN those toward lower squares.
_UP = table([_ray(across, up, 7) for across, up in _LINES])
_DOWN = table([_ray(-across, -up, 7) for across, up in _LINES])
# An enemy pawn on one of these squares could stop a pawn.
PAWN_PATH = table(
    [
        [
            sum(ahead[_FILE, other] for other in range(square - 1, square + 2) if other // 8 == square // 8)
            for square in range(64)
        ]
        for ahead in (_UP, _DOWN)
    ]
)
_FILES_A_TO_G = _bits(square for square in range(64) if square % 8 < 7)
_RANKS_1_TO_7 = _bits(range(56))


@inlined
def _along(line: int, square: int, occupied: int) -> int:
    up, down = _UP[line, square], _DOWN[line, square]
    # The corners stand in for a missing blocker: nothing lies beyond them.
    up ^= _UP[line, trailing_zeros(up & occupied | -1 << 63)]
    down ^= _DOWN[line, 63 - leading_zeros(down & occupied | 1)]
    return int(up | down)


@inlined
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


@inlined
def between(one: int, other: int) -> int:
    """Returns the squares between two squares, or the empty set if they share no line."""
    low, high = min(one, other), max(one, other)
    squares = 0
    for line in range(4):
        squares |= _UP[line, low] & _DOWN[line, high]
    return squares


@inlined
def flooded(squares: int, free: int) -> int:
    """Returns these squares, and all that a king could walk to from them over the `free` ones."""
    while True:
        row = squares | (squares & _FILES_A_TO_G) << 1 | squares >> 1 & _FILES_A_TO_G
        grown = squares | (row | (row & _RANKS_1_TO_7) << 8 | row >> 8 & _RANKS_1_TO_7) & free
        if grown == squares:
            return squares
        squares = grown
