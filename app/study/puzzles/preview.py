"""Lays a puzzle out as a small picture."""

from functools import lru_cache
from typing import NamedTuple

from app.rules import WHITE
from app.rules.model.material import COLOR_NAMES, ColorName

from .puzzle import Difficulty, Puzzle


class Preview(NamedTuple):
    id: str
    color: ColorName
    difficulty: Difficulty
    # Each piece has a picture and a place. Places count squares from the solver's top left.
    pieces: list[tuple[str, int, int]]
    traitor: tuple[int, int]


@lru_cache(maxsize=1)
def preview_of(puzzle: Puzzle) -> Preview:
    state = puzzle.question.state

    def place(file: int, rank: int, last: int) -> tuple[int, int]:
        return (file, last - rank) if state.turn == WHITE else (last - file, rank)

    pieces = [
        (("w" if letter.isupper() else "b") + letter.upper(), *place(square % 8, square // 8, 7))
        for square, letter in enumerate(state.board)
        if letter.isalpha()
    ]
    traitor = place(state.traitor % 8 + 1, state.traitor // 8 + 1, 8)
    return Preview(puzzle.id, COLOR_NAMES[state.turn], puzzle.difficulty, pieces, traitor)
