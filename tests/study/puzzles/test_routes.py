"""Every route to the end of a right answer is right, in every puzzle of the collection."""

from functools import cache, reduce

from app.rules import apply
from app.rules.steps import ends_choice
from app.study.puzzles.collection import all_puzzles
from app.study.puzzles.verdicts import verdict_for
from tests.support.matches import ok


def test_a_knight_may_take_either_way(server):
    def progress(answer):
        reply = ok(server.http.post("/api/puzzles/6c50e457", json={"actions": answer.split()}))
        return reply["complete"], reply["solved"]

    assert progress("play:2 g1h3") == (False, False)
    assert progress("play:2 g1h3 h3g5") == progress("play:2 g1f3 f3g5") == (True, True)
    assert progress("play:2 g1h3 h3f4") == progress("play:2 g1e2") == (True, False)


def assert_judged_by_its_end(puzzle):
    """Walks all that the solver can do up to the step in which the lines end, with no short cut."""
    question, lines = puzzle.question.state, puzzle.solution.lines
    judge = verdict_for(question, lines)
    ends = {reduce(apply, line, question) for line in lines}
    last_steps = {reduce(apply, line[:-1], question).step for line in lines} | {question.step}

    def goes_on(state):
        return not ends_choice(question, state) or (
            state.actor == question.actor and state.step in last_steps - {question.step}
        )

    @cache
    def can_be_solved(state):
        if state in ends or judge(state):
            assert judge(state), (puzzle.id, state)
            return True
        ways = [can_be_solved(apply(state, action)) for action in state.legal] if goes_on(state) else []
        assert judge(state) is (None if any(ways) else False), (puzzle.id, state)
        return any(ways)

    assert can_be_solved(question)


def test_an_answer_goes_on_exactly_while_some_route_leads_to_a_right_end():
    for puzzle in all_puzzles().values():
        assert_judged_by_its_end(puzzle)
