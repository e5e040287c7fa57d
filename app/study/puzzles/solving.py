"""Shows puzzles to the API. Answers are judged by the stored solutions, with no engine."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from app.rules.coaching.reasons import Kind, Reason
from app.study.exercise import Exercise, exercise_of
from app.study.variation import Variation

from .collection import all_puzzles, day_of, puzzle_of_the_day, puzzles_on
from .puzzle import Difficulty, Puzzle, Theme
from .verdicts import verdict_for


class ListedPuzzle(TypedDict):
    id: str
    theme: Theme
    difficulty: Difficulty


class PuzzleList(TypedDict):
    puzzles: list[ListedPuzzle]
    daily: str
    # The day counts from 1970, in UTC.
    day: int


class PuzzleProgress(Exercise):
    solution: list[str]
    sequel: list[str]
    chance: float
    otherwise: float
    solved: bool
    reason: NotRequired[Reason]


def puzzle_list(time: int, kind: Kind | None = None) -> PuzzleList:
    listed: list[ListedPuzzle] = [
        {"id": puzzle_id, "theme": puzzle.theme, "difficulty": puzzle.difficulty}
        for puzzle_id, puzzle in (puzzles_on(kind) if kind else all_puzzles()).items()
    ]
    return {"puzzles": listed, "daily": puzzle_of_the_day(time).id, "day": day_of(time)}


def progress_in(puzzle: Puzzle, answer: Sequence[str]) -> PuzzleProgress:
    """Judges the answer so far. It is complete with its first wrong action, or once the puzzle is solved."""
    lines, chance, otherwise, sequel = puzzle.solution
    question = Variation.of(puzzle.question.record)
    verdict = verdict_for(question.state, lines)
    exercise, answered = exercise_of(question, answer, lambda _, after: verdict(after) is not None)
    progress = cast(PuzzleProgress, exercise) | {
        "solved": bool(answer and verdict(answered.state)),
        "solution": list(lines[0]),
        "sequel": list(sequel),
        "chance": chance / 100,
        "otherwise": otherwise / 100,
    }
    return progress | {"reason": reason} if (reason := puzzle.reason) else progress
