"""Defines a puzzle as it is stored."""

import hashlib
from functools import reduce
from typing import Final, Literal, NamedTuple, get_args

from msgspec import Struct

from app.rules import State, apply, position_from_text
from app.rules.coaching.reasons import Reason, reason_for
from app.rules.records import Record

Theme = Literal["traitor", "card", "purchase", "king"]
Difficulty = Literal["easy", "medium", "hard"]
THEMES: Final[tuple[Theme, ...]] = get_args(Theme)
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)

Line = tuple[str, ...]


class Question(NamedTuple):
    # The position is the one in which the opponent's last turn began, written on one line.
    position: str
    # The actions lead from that position to the solver's decision.
    actions: Line

    @property
    def record(self) -> Record:
        return Record(self.actions, position=position_from_text(self.position))

    @property
    def state(self) -> State:
        return reduce(apply, self.actions, self.record.start)


class Solution(NamedTuple):
    # These are all right answers, the best first.
    lines: tuple[Line, ...]
    # The solver has these winning chances in percent after the best answer and after the best wrong one.
    chance: int
    otherwise: int
    # After the best purchases, this card and its moves are best. The sequel is shown, but not asked for.
    sequel: Line = ()


class Puzzle(Struct, frozen=True, array_like=True):
    theme: Theme
    difficulty: Difficulty
    question: Question
    solution: Solution

    @property
    def reason(self) -> Reason | None:
        """Says what the solution achieves."""
        state, (line, *_), sequel = self.question.state, self.solution.lines, self.solution.sequel
        # A line of purchases names only what must be bought, and leaves the step open.
        is_open = sequel and reduce(apply, line, state).decision == "trade"
        return reason_for(state, [*line, *["pass"] * bool(is_open), *sequel])

    @property
    def id(self) -> str:
        """Hashes only the question, so that links and a solver's progress outlive a new collection."""
        return hashlib.sha256(
            " ".join((self.question.position, *self.question.actions)).encode()
        ).hexdigest()[:8]
