"""One puzzle, as it is stored."""

import hashlib
from functools import reduce
from typing import Final, Literal, NamedTuple, get_args

from msgspec import Struct

from app.rules import State, apply, position_from_text
from app.rules.records import Record

Theme = Literal["traitor", "card", "purchase", "king"]
Difficulty = Literal["easy", "medium", "hard"]
THEMES: Final[tuple[Theme, ...]] = get_args(Theme)
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)

Line = tuple[str, ...]


class Question(NamedTuple):
    # As the opponent's last turn began, on one line.
    position: str
    # From there to the decision.
    actions: Line

    @property
    def record(self) -> Record:
        return Record(self.actions, position=position_from_text(self.position))

    @property
    def state(self) -> State:
        return reduce(apply, self.actions, self.record.start)


class Solution(NamedTuple):
    # All right answers, the best first.
    lines: tuple[Line, ...]
    # The solver's winning chance in percent: after the best answer, and after the best of the wrong ones.
    chance: int
    otherwise: int
    # The card that is best played after the best purchases, with its moves. It is shown, but not asked for.
    sequel: Line = ()


class Puzzle(Struct, frozen=True, array_like=True):
    theme: Theme
    difficulty: Difficulty
    question: Question
    solution: Solution

    @property
    def id(self) -> str:
        """From the question alone, so that a link and a solver's progress outlive a new collection."""
        return hashlib.sha256(
            " ".join((self.question.position, *self.question.actions)).encode()
        ).hexdigest()[:8]
