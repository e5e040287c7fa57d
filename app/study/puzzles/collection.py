"""Reads and writes the puzzles that the package carries, one to a line of JSON."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final

import msgspec

from app.games.model.clocks import DAY_MS
from app.games.model.refusal import Refusal
from app.rules.coaching.reasons import KIND_OF, Kind

from .puzzle import THEMES, Difficulty, Puzzle, Theme

FILE: Final = Path(__file__).with_name("puzzles.jsonl")


def encode_puzzles(puzzles: Iterable[Puzzle]) -> bytes:
    """Writes the puzzles in the order of their ids, which mixes the themes from day to day."""
    return msgspec.json.Encoder().encode_lines(sorted(puzzles, key=lambda puzzle: puzzle.id))


def decode_puzzles(lines: bytes) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(lines)


@cache
def all_puzzles() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in decode_puzzles(FILE.read_bytes())}


@cache
def puzzles_on(kind: Kind) -> dict[str, Puzzle]:
    """Returns the puzzles that train against a kind of mistake, by their theme or their solution's reason."""

    def trains(puzzle: Puzzle) -> bool:
        if kind in THEMES:
            return puzzle.theme == kind
        return (reason := puzzle.reason) is not None and KIND_OF[reason["code"]] == kind

    return {puzzle_id: puzzle for puzzle_id, puzzle in all_puzzles().items() if trains(puzzle)}


def count_puzzles(theme: Theme | None = None, difficulty: Difficulty | None = None) -> int:
    return sum(
        theme in (None, each.theme) and difficulty in (None, each.difficulty)
        for each in all_puzzles().values()
    )


def puzzle_with(puzzle_id: str) -> Puzzle:
    if puzzle_id not in all_puzzles():
        raise Refusal("not_found", "there is no puzzle with this id")
    return all_puzzles()[puzzle_id]


def day_of(time: int) -> int:
    """Numbers the days from 1970, in UTC."""
    return time // DAY_MS


def puzzle_of_the_day(time: int) -> Puzzle:
    """The puzzle changes at midnight UTC, and comes again only after all others."""
    puzzles = list(all_puzzles().values())
    return puzzles[day_of(time) % len(puzzles)]
