"""Gives a puzzle its theme and difficulty, and tells whether there is anything to see in it."""

import re
from collections.abc import Collection
from functools import cache
from random import Random
from statistics import fmean
from typing import Final

from app.computer import choose
from app.rules import State, apply, observe
from app.rules.model.geometry import SQUARE_NAMES
from app.rules.threats import last_king_is_open
from app.study.puzzles.puzzle import Line, Puzzle, Theme
from app.study.puzzles.verdicts import verdict_for

_TRAITOR_CARD: Final = "play:5"
_TESTERS: Final = (1, 1, 2)
_MOVE: Final = re.compile(r"(?:[a-h]\d|Tx)([a-h]\d)")


def theme_of(question: State, line: Line) -> Theme | None:
    """Returns the line's theme, or None if it is plain chess."""
    if any(action.startswith("T") or action in ("flip", _TRAITOR_CARD) for action in line):
        return "traitor"
    if line[0].startswith("buy:"):
        return "purchase"
    if last_king_is_open(question, question.turn):
        return "king"
    return "card" if line[0].startswith("play:") else None


def is_trivial(question: State, right: Collection[str]) -> bool:
    """Says whether taking the dearest piece on offer solves the question, or any escape of the king does."""
    if question.decision != "move":
        return False
    prices = {action: _price_of_capture(question, action) for action in question.legal}
    if 0 < max(prices.values()) == max(prices[action] for action in right):
        return True
    safe = {
        action for action in question.legal if not last_king_is_open(apply(question, action), question.turn)
    }
    return bool(safe) and safe <= set(right)


def _price_of_capture(state: State, action: str) -> int:
    move = _MOVE.fullmatch(action)
    letter = state.board[SQUARE_NAMES.index(move[1])].upper() if move else ""
    price: int = state.options.prices._asdict().get(letter, 0)
    return price


def hardness_of(puzzle: Puzzle) -> tuple[int, float]:
    """Ranks a puzzle by how often the weak levels miss it, and then by how unlikely a guess is to hit it."""
    question = puzzle.question.state
    verdict = verdict_for(question, puzzle.solution.lines)

    def misses(level: int, seed: int) -> bool:
        state, random = question, Random(seed)
        while verdict(state) is None:
            state = apply(state, choose(observe(state, question.turn), level, random))
        return not verdict(state)

    @cache
    def chance_of_a_guess(state: State) -> float:
        if (is_solved := verdict(state)) is not None:
            return is_solved
        return fmean(chance_of_a_guess(apply(state, action)) for action in state.legal)

    return sum(misses(level, seed) for seed, level in enumerate(_TESTERS)), -chance_of_a_guess(question)


def pattern_of(question: State, line: Line) -> str:
    """Returns the basket, or else the first action without its squares. Puzzles of one pattern feel alike."""
    if question.decision == "trade":
        return " ".join(sorted(line))
    origin = line[0][:2]
    mover = question.board[SQUARE_NAMES.index(origin)].upper() if origin in SQUARE_NAMES else ""
    return mover + re.sub(r"[a-h]\d", "", line[0])
