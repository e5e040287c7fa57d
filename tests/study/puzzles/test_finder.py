"""Tests what the finder takes for a puzzle."""

import subprocess
import sys
from collections import Counter

import pytest

from app.rules import KINDS, position_text
from app.study.puzzles.collection import decode_puzzles
from app.study.puzzles.puzzle import THEMES, Puzzle, Question, Solution
from scripts.puzzle_finder.baskets import basket_solution
from scripts.puzzle_finder.labels import is_trivial, theme_of
from scripts.puzzle_finder.search import graded, puzzle_at, screened
from scripts.puzzle_finder.solutions import solution_of
from tests.support.diagrams import after, position, state_of
from tests.support.servers import ROOT

TRADE = after(state_of(white={"money": 9}, traitor=("d4", "white", 1)), "pass")
GAMBLE = after(state_of(white={"hand": [1, 7]}), "pass save")


def spelled(solution):
    return solution and [" ".join(line) for line in solution.lines]


@pytest.mark.parametrize(
    ("chances", "lines"),
    [
        ({"play:1": 0.8, "e1e2": 0.8}, ["play:1 e1e2"]),
        ({"play:1": 0.79, "play:7": 0.8, "e1e2": 0.8}, ["play:7", "play:1 e1e2"]),
        # A later action that is only a little worse is not called wrong.
        ({"play:1": 0.8, "e1e2": 0.8, "e1d2": 0.76}, ["play:1 e1e2", "play:1 e1d2"]),
        # There is no puzzle if a first action is neither as good nor clearly worse, or the answer is routine.
        ({"play:7": 0.8, "play:1": 0.76}, None),
        ({"play:7": 0.8, "roll": 0.79}, None),
        ({}, None),
    ],
)
def test_which_answers_are_right(chances, lines):
    def judge(observation):
        return {action: chances.get(action, 0.3) for action in observation.legal}

    assert spelled(solution_of(GAMBLE, judge, judge)) == lines


@pytest.mark.parametrize(
    ("first", "will_do", "lines"),
    [
        ("QP", ["Q"], ["buy:Q"]),
        ("QPRN", ["Q", "RN"], ["buy:Q", "buy:N buy:R"]),
        # The deeper search knows a use for the rook that no basket shows.
        ("QPR", ["Q"], None),
        ("PNBR", ["P", "N", "B", "R"], None),
    ],
)
def test_which_baskets_are_right(first, will_do, lines):
    def searched(observation):
        return dict.fromkeys(observation.legal, 0.3) | {f"buy:{kind}": 0.8 for kind in sorted(first)}

    def estimated(observation):
        held = Counter(dict(zip(KINDS, observation.reserves[0], strict=True)))
        return {"roll": 0.8 if any(Counter(basket) <= held for basket in will_do) else 0.3}

    assert spelled(basket_solution(TRADE, searched, estimated)) == lines


def test_taking_the_dearest_piece_and_any_flight_are_trivial():
    state = state_of({"a1": "K", "h1": "R", "h5": "r", "d4": "p", "e8": "k"}, traitor=("d4", "white", 1))
    assert is_trivial(state, ["h1h5"])
    assert not is_trivial(state, ["Txd4"])
    checked = state_of({"a1": "K", "a8": "r", "e8": "k"})
    assert is_trivial(checked, ["a1b1", "a1b2"])
    assert not is_trivial(checked, ["a1b2"])


def test_themes():
    quiet, checked = state_of(), state_of({"a1": "K", "a8": "r", "e8": "k"})
    lines = ("Td5", "buy:N flip", "play:5", "buy:Q play:4", "play:2 b1c3", "e1e2")
    themes = ["traitor", "traitor", "traitor", "purchase", "card", None]
    assert [theme_of(quiet, tuple(line.split())) for line in lines] == themes
    assert [theme_of(checked, (action,)) for action in ("flip", "play:4", "a1b1")] == [
        "traitor",
        "king",
        "king",
    ]


def test_what_the_weak_levels_miss_and_a_guess_seldom_hits_is_harder():
    question = Question(position_text(position({"e1": "K", "a8": "R", "e8": "k"})), ())
    answers = [(("e1e2",),), (("a8e8",),), (("e1e2",), ("e1d2",))]
    puzzles = graded([Puzzle("king", "medium", question, Solution(lines, 80, 50)) for lines in answers])
    assert {each.solution.lines: each.difficulty for each in puzzles} == dict(
        zip(answers, ("hard", "easy", "medium"), strict=True)
    )


def test_the_engine_finds_the_card_that_saves_the_king():
    board = {"a1": "K", "h5": "Q", "h4": "R", "a7": "r", "b8": "k"}
    start = position(board, white={"hand": [4], "reserve": "N"}, turn="black")
    puzzle = puzzle_at(Question(position_text(start), ("pass", "save", "pass", "pass", "save")), screened)
    assert puzzle.theme == "king"
    assert {line[0] for line in puzzle.solution.lines} == {"play:4"}


@pytest.mark.complete
def test_the_command_gives_the_same_puzzles_for_the_same_seed(tmp_path):
    for name in ("first", "second"):
        arguments = ["--per-theme", "1", "--games", "10", "--output", tmp_path / name]
        subprocess.run([sys.executable, "-m", "scripts.puzzle_finder", *arguments], cwd=ROOT, check=True)
    written = (tmp_path / "first").read_bytes()
    assert written == (tmp_path / "second").read_bytes()
    assert 0 < len(decode_puzzles(written)) <= len(THEMES)
