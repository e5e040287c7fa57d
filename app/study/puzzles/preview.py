"""Lays a position out for a picture that needs no script."""

from functools import lru_cache
from typing import NamedTuple

from app.rules import WHITE, State
from app.rules.model.material import COLOR_NAMES, ColorName

from .puzzle import Difficulty, Puzzle


class Layout(NamedTuple):
    # Each piece has a picture and a place. Places count squares from the viewer's top left.
    pieces: list[tuple[str, int, int]]
    traitor: tuple[int, int]


class Preview(NamedTuple):
    id: str
    color: ColorName
    difficulty: Difficulty
    board: Layout


def layout_of(state: State, side: int) -> Layout:
    def place(file: int, rank: int, last: int) -> tuple[int, int]:
        return (file, last - rank) if side == WHITE else (last - file, rank)

    pieces = [
        (("w" if letter.isupper() else "b") + letter.upper(), *place(square % 8, square // 8, 7))
        for square, letter in enumerate(state.board)
        if letter.isalpha()
    ]
    return Layout(pieces, place(state.traitor % 8 + 1, state.traitor // 8 + 1, 8))


@lru_cache(maxsize=1)
def preview_of(puzzle: Puzzle) -> Preview:
    state = puzzle.question.state
    return Preview(puzzle.id, COLOR_NAMES[state.turn], puzzle.difficulty, layout_of(state, state.turn))
