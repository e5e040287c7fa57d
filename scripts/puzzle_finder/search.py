"""Picks a varied set of confirmed puzzles from the decisions of self-play."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import Final, NamedTuple

from msgspec.structs import replace

from app.computer.judge import best_line, chances_after
from app.rules import Observation, apply, observe
from app.study.puzzles.puzzle import DIFFICULTIES, THEMES, Line, Puzzle, Question, Theme

from .baskets import basket_solution
from .labels import hardness_of, is_trivial, pattern_of, theme_of
from .self_play import questions_of_game
from .solutions import Chances, clearly_best, lead_of, solution_of

# The search of self-play is too shallow to see all of a lead.
_PROMISING_GAP: Final = 0.035
_SCREENING_EFFORT: Final = 0.4
_CONFIRMING_EFFORT: Final = 4.0
_BASKET_EFFORT: Final = 0.2
# With many actions, this many of the best are searched once more.
_FINALISTS: Final = 4
# To avoid near-duplicates, two puzzles of a game are this many turns apart, and one pattern may take only
# this share of a theme's places.
_TURNS_APART: Final = 6
_SHARE_OF_A_PATTERN: Final = 0.3


class Candidate(NamedTuple):
    # The best action seemed to be ahead by this much.
    lead: float
    game: int
    turn: int
    theme: Theme
    question: Question


def screened(observation: Observation) -> dict[str, float]:
    return chances_after(observation, _SCREENING_EFFORT)


def confirmed(observation: Observation) -> dict[str, float]:
    """Searches every action deeply, so that a good one that looks weak is not passed over."""
    chances = chances_after(observation, _CONFIRMING_EFFORT, observation.legal)
    if len(chances) <= 2 * _FINALISTS:
        return chances
    finalists = sorted(chances, key=lambda action: -chances[action])[:_FINALISTS]
    return chances | chances_after(observation, _CONFIRMING_EFFORT / 2, finalists)


def candidates_in_game(seed: int, number: int) -> Iterator[Candidate]:
    for question, state, chances in questions_of_game(seed, number):
        best = clearly_best(chances, _PROMISING_GAP)
        if best and (theme := theme_of(state, (best[0],))) and not is_trivial(state, best):
            yield Candidate(lead_of(best, chances), number, state.turn_number, theme, question)


def puzzle_at(question: Question, searched: Chances) -> Puzzle | None:
    """Returns the question as a puzzle if it has a clear solution. `graded` sets the difficulty later."""
    state = question.state
    if state.decision == "trade":
        effort = _BASKET_EFFORT if searched is confirmed else _BASKET_EFFORT / 8
        solution = basket_solution(state, searched, partial(chances_after, effort=effort))
    else:
        solution = solution_of(state, searched, screened)
    if solution is None or is_trivial(state, [line[0] for line in solution.lines]):
        return None
    theme = theme_of(state, solution.lines[0])
    return theme and Puzzle(theme, "medium", question, solution)


def confirmed_puzzles(candidates: Iterable[Candidate], per_theme: int) -> Iterator[Puzzle]:
    """Yields the puzzles that hold up. The rarest theme goes first, and within it the clearest candidates."""
    candidates = list(candidates)
    supply = Counter(candidate.theme for candidate in candidates)
    counts: Counter[tuple[str, ...]] = Counter()
    closed_turns: set[tuple[int, int]] = set()

    def limits_of(puzzle: Puzzle) -> dict[tuple[str, ...], float]:
        state = puzzle.question.state
        return {
            (puzzle.theme,): per_theme,
            (puzzle.theme, pattern_of(state, puzzle.solution.lines[0])): per_theme * _SHARE_OF_A_PATTERN,
            ("board", state.board): 1,
        }

    def if_wanted(puzzle: Puzzle | None) -> Puzzle | None:
        fits = puzzle and all(counts[group] < most for group, most in limits_of(puzzle).items())
        return puzzle if fits else None

    for _, game, turn, theme, question in sorted(candidates, key=lambda it: (supply[it.theme], -it.lead)):
        if counts[theme,] >= per_theme or (game, turn) in closed_turns:
            continue
        if if_wanted(puzzle_at(question, screened)) and (puzzle := if_wanted(puzzle_at(question, confirmed))):
            counts.update(limits_of(puzzle).keys())
            closed_turns.update((game, turn + offset) for offset in range(1 - _TURNS_APART, _TURNS_APART))
            yield replace(puzzle, solution=puzzle.solution._replace(sequel=_sequel_of(puzzle)))


def _sequel_of(puzzle: Puzzle) -> Line:
    question = puzzle.question.state
    state = reduce(apply, puzzle.solution.lines[0], question)
    if question.decision != "trade":
        return ()
    line = best_line(observe(apply(state, "pass") if state.decision == "trade" else state, question.turn))
    return line if line[0].startswith("play:") and len(line) > 1 else ()


def graded(puzzles: list[Puzzle]) -> Iterator[Puzzle]:
    """Gives each difficulty to a third of each theme's puzzles."""
    for theme in THEMES:
        ranked = sorted((puzzle for puzzle in puzzles if puzzle.theme == theme), key=hardness_of)
        for rank, puzzle in enumerate(ranked):
            yield replace(puzzle, difficulty=DIFFICULTIES[rank * len(DIFFICULTIES) // len(ranked)])
