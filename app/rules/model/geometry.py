"""Numbers the squares (a1 is 0, b1 is 1, h8 is 63), and lists where each piece can go on an empty board."""

from typing import Final

from .material import BLACK, KINDS, WHITE, drop_ranks

SQUARE_NAMES: Final = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
SQUARES: Final = {name: square for square, name in enumerate(SQUARE_NAMES)}
# The traitor stands on a point where four squares meet. A point has its lower left square's number and name.
POINTS: Final = {name: square for name, square in SQUARES.items() if name[0] != "h" and name[1] != "8"}
LAST_RANK: Final = (range(56, 64), range(8))

# A reach is a target square, with the notation of the action that goes there.
Reach = tuple[int, str]
Ray = tuple[Reach, ...]
Direction = tuple[int, int]

_STRAIGHT: Final = ((0, 1), (0, -1), (1, 0), (-1, 0))
_DIAGONAL: Final = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_JUMPS: Final = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def _ray(origin: int, direction: Direction, length: int) -> Ray:
    reached = []
    for distance in range(1, length + 1):
        file, rank = origin % 8 + direction[0] * distance, origin // 8 + direction[1] * distance
        if 0 <= file < 8 and 0 <= rank < 8:
            reached.append((rank * 8 + file, SQUARE_NAMES[origin] + SQUARE_NAMES[rank * 8 + file]))
    return tuple(reached)


def _rays(*directions: Direction) -> tuple[tuple[Ray, ...], ...]:
    return tuple(tuple(ray for way in directions if (ray := _ray(square, way, 7))) for square in range(64))


def _steps(*directions: Direction) -> tuple[Ray, ...]:
    return tuple(tuple(step for way in directions for step in _ray(square, way, 1)) for square in range(64))


def _drops(color: int, kind: str) -> Ray:
    ranks = drop_ranks(color, kind)
    return tuple((square, f"{kind}@{name}") for name, square in SQUARES.items() if square // 8 + 1 in ranks)


SLIDES: Final = {"B": _rays(*_DIAGONAL), "R": _rays(*_STRAIGHT), "Q": _rays(*_STRAIGHT, *_DIAGONAL)}
LEAPS: Final = {"N": _steps(*_JUMPS), "K": _steps(*_STRAIGHT, *_DIAGONAL)}
PAWN_STEPS: Final = (_steps((0, 1)), _steps((0, -1)))
PAWN_CAPTURES: Final = (_steps((-1, 1), (1, 1)), _steps((-1, -1), (1, -1)))
SHIFTS: Final = _steps(*_STRAIGHT)
PAWN_SHIFTS: Final = (_steps((0, 1), (1, 0), (-1, 0)), _steps((0, -1), (1, 0), (-1, 0)))
DROPS: Final = tuple({kind: _drops(color, kind) for kind in KINDS} for color in (WHITE, BLACK))

TRAITOR_SQUARES: Final = {point: (point, point + 1, point + 8, point + 9) for point in POINTS.values()}
TRAITOR_STEPS: Final = {
    point: tuple("T" + SQUARE_NAMES[target] for target, _ in SHIFTS[point] if target in TRAITOR_SQUARES)
    for point in POINTS.values()
}
