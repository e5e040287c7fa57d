"""Tests answers to puzzles, and the collection. No test depends on which puzzles it holds."""

from collections import Counter
from itertools import permutations

import pytest

from app.games.model.clocks import DAY_MS
from app.games.model.refusal import Refusal
from app.rules import apply, position_text
from app.study.puzzles.collection import FILE, all_puzzles, count_puzzles, encode_puzzles, puzzle_of_the_day
from app.study.puzzles.preview import preview_of
from app.study.puzzles.puzzle import DIFFICULTIES, THEMES, Puzzle, Question, Solution
from app.study.puzzles.solving import progress_in
from app.study.puzzles.verdicts import verdict_for
from tests.support.diagrams import position
from tests.support.matches import ok, refusal


def puzzle_with(*lines, before="pass pass pass pass", turn="black"):
    """White has 9 money and card 4, and is to trade unless `before` says otherwise."""
    start = position(
        white={"money": 9, "hand": [4], "reserve": "NB"}, black={"hand": [7], "money": 1}, turn=turn
    )
    solution = Solution(tuple(tuple(line.split()) for line in lines), 80, 50)
    return Puzzle("purchase", "easy", Question(position_text(start), tuple(before.split())), solution)


def verdict(puzzle, answer):
    """Returns whether the answer solves the puzzle, or None while it may go on."""
    progress = progress_in(puzzle, answer.split())
    return progress["solved"] if progress["complete"] else None


def test_purchases_count_in_any_order():
    puzzle = puzzle_with("buy:N flip buy:P")
    for order in permutations(("buy:N", "flip", "buy:P")):
        assert [verdict(puzzle, " ".join(order[:count])) for count in range(4)] == [None, None, None, True]
    for wrong in ("save", "buy:Q", "buy:P buy:R", "flip buy:N pass"):
        assert verdict(puzzle, wrong) is False


def test_a_further_purchase_is_right_while_the_money_lasts():
    puzzle = puzzle_with("buy:Q", "buy:R buy:N")
    assert [verdict(puzzle, each) for each in ("buy:P", "buy:P buy:Q", "buy:N buy:P buy:R")] == [
        None,
        True,
        True,
    ]
    assert verdict(puzzle, "buy:P buy:P") is False


def test_every_right_line_counts_but_no_mixture_of_two():
    puzzle = puzzle_with("play:4 N@c3 B@d2", "play:4 N@f3 B@e2", before="pass pass pass pass save")
    assert verdict(puzzle, "play:4 B@d2 N@c3")
    assert verdict(puzzle, "play:4 N@f3 B@e2")
    assert verdict(puzzle, "play:4 N@f3 B@d2") is False
    assert verdict(puzzle, "roll") is False


def test_the_solver_sees_one_hand_and_gets_the_reason_for_an_illegal_action():
    puzzle = puzzle_with("buy:Q")
    view = progress_in(puzzle, [])["view"]
    assert [view["position"][color].get("hand") for color in ("white", "black")] == [[4], None]
    with pytest.raises(Refusal) as refused:
        progress_in(puzzle, ["buy:K"])
    assert refused.value.details["reason"] == "too_expensive"


def test_the_preview_shows_the_solvers_side_below():
    as_white, as_black = (preview_of(puzzle_with(turn=turn)) for turn in ("black", "white"))
    assert as_white.board == ([("wK", 4, 7), ("bK", 4, 0)], (4, 4))
    assert as_black.board == ([("wK", 3, 0), ("bK", 3, 7)], (4, 4))


def test_the_collection_has_every_theme_in_every_difficulty():
    assert encode_puzzles(all_puzzles().values()) == FILE.read_bytes()
    assert count_puzzles() >= 200
    assert all(count_puzzles(theme, difficulty) for theme in THEMES for difficulty in DIFFICULTIES)


def test_every_puzzle_can_be_solved_and_missed():
    for puzzle in all_puzzles().values():
        question, lines = puzzle.question.state, puzzle.solution.lines
        assert progress_in(puzzle, lines[0])["solved"], puzzle
        assert any(verdict_for(question, lines)(apply(question, each)) is False for each in question.legal)


def test_each_day_has_another_puzzle():
    days = range(len(all_puzzles()))
    assert Counter(puzzle_of_the_day(day * DAY_MS).id for day in days) == Counter(all_puzzles().keys())
    assert puzzle_of_the_day(0) == puzzle_of_the_day(DAY_MS - 1)


def test_the_routes(server):
    listed = ok(server.http.get("/api/puzzles"))
    assert len(listed["puzzles"]) == count_puzzles()
    daily = listed["daily"]
    for page in ("/", "/puzzles"):
        assert f'href="/puzzles/{daily}"' in server.http.get(page).text

    def answer(actions, puzzle_id=daily):
        return server.http.post(f"/api/puzzles/{puzzle_id}", json={"actions": actions})

    question = ok(answer([]))
    assert question["solution"][0] in question["view"]["legal"]
    assert not question["solved"]
    assert ok(answer(question["solution"]))["solved"]
    assert refusal(answer([*question["solution"], "pass"])) == (422, "invalid_request")
    assert refusal(answer(["nonsense"])) == (422, "illegal_action")
    assert refusal(answer([], "unknown")) == (404, "not_found")
    statuses = [
        server.http.get(f"/puzzles/{name}").status_code for name in (daily, "daily", "next", "unknown")
    ]
    assert statuses == [200, 200, 200, 404]
