"""Tests the puzzles' pages. No test here depends on which puzzles the collection holds."""

import json
import re

import pytest
from playwright.sync_api import expect

from app.rules import apply
from app.rules.engine.moves import threatened_kings
from app.study.puzzles.collection import all_puzzles, count_puzzles
from app.study.puzzles.verdicts import verdict_for
from app.words import WORDS
from tests.browser.support import assert_accessible
from tests.browser.table.driver import Player
from tests.browser.text_fit import assert_text_fits


def shown_puzzle(page, other_than=None):
    expect(page).to_have_url(re.compile(rf"/puzzles/(?!{other_than and other_than.id})[0-9a-f]{{8}}\b"))
    return all_puzzles()[re.search(r"/puzzles/(\w+)", page.url)[1]]


def wrong_action(puzzle):
    question = puzzle.question.state
    verdict = verdict_for(question, puzzle.solution.lines)
    return next(action for action in reversed(question.legal) if verdict(apply(question, action)) is False)


@pytest.mark.parametrize("hands", ["touch", "keyboard"])
def test_from_the_home_page_to_remembered_progress(server, open_page, hands):
    page = open_page(server.url, device="phone" if hands == "touch" else "desktop")
    page.get_by_role("link", name="Solve it").click()
    solver, coach = Player(page, hands), page.locator(".coach")
    daily = shown_puzzle(page)
    solver.do(*daily.solution.lines[0])
    expect(coach).to_contain_text(f"Solved! That makes 1 of {count_puzzles()}.")
    assert_accessible(page)

    solver.press(solver.control("next"))
    missed = shown_puzzle(page, daily)
    solver.do(wrong_action(missed))
    expect(coach).to_contain_text("That is not it.")
    solver.press(solver.control("solution"))
    expect(coach).to_contain_text("Solution:")
    solver.press(solver.control("again"))
    solver.do(*missed.solution.lines[0])
    expect(coach).to_contain_text("This one will come again later.")

    solver.press(solver.control("overview"))
    expect(page.get_by_text("Solved", exact=True)).to_be_visible()
    expect(page.get_by_text("model-labelled")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name=f"All 1 of {count_puzzles()}").click()
    assert shown_puzzle(page) not in (daily, missed)


@pytest.mark.parametrize("slip", ["solution", "wrong try"])
def test_a_miss_holds_over_a_reload_and_in_a_tab_that_was_open_before(server, open_page, slip):
    page = open_page(f"{server.url}/puzzles/daily")
    solver, daily = Player(page), shown_puzzle(page)
    tab = page.context.new_page()
    tab.goto(f"{server.url}/puzzles/daily")
    assert shown_puzzle(tab) == daily
    if slip == "solution":
        solver.press(solver.control("solution"))
    else:
        solver.do(wrong_action(daily))
    expect(solver.control("again")).to_be_visible()

    page.reload()
    for each in (page, tab):
        Player(each).do(*daily.solution.lines[0])
        expect(each.locator(".coach")).to_contain_text("This one will come again later.")
    page.goto(f"{server.url}/puzzles")
    expect(page.get_by_role("link", name=f"All 0 of {count_puzzles()}")).to_be_visible()


def test_a_missed_puzzle_counts_when_its_turn_has_come_again(server, open_page):
    last, *others = all_puzzles().values()
    page = open_page(f"{server.url}/puzzles")
    solved = json.dumps({each.id: "solved" for each in others})
    page.evaluate("solved => localStorage.setItem('gamble-chess:puzzles', solved)", solved)
    page.goto(f"{server.url}/puzzles/next")
    solver, coach = Player(page), page.locator(".coach")
    assert shown_puzzle(page) == last
    solver.press(solver.control("solution"))
    solver.press(solver.control("next"))

    # A puzzle that was solved before stays solved, so the page does not promise that it comes again.
    between = shown_puzzle(page, last)
    solver.press(solver.control("solution"))
    solver.press(solver.control("again"))
    solver.do(*between.solution.lines[0])
    expect(coach).to_contain_text(f"That makes {len(others)} of {count_puzzles()}.")

    solver.press(solver.control("next"))
    assert shown_puzzle(page, between) == last
    page.reload()
    solver.do(*last.solution.lines[0])
    expect(coach).to_contain_text(f"That makes {count_puzzles()} of {count_puzzles()}.")


def test_a_selection_holds_over_next_a_lost_line_and_a_reload(server, open_page, expected_errors):
    expected_errors.append("ERR_FAILED")
    groups = {(each.theme, each.difficulty) for each in all_puzzles().values()}
    theme, difficulty = max(groups, key=lambda group: (count_puzzles(*group), group))
    page = open_page(f"{server.url}/puzzles")
    page.locator(f'[href$="theme={theme}"][href*="difficulty={difficulty}"]').click()
    solver, first = Player(page), shown_puzzle(page)
    solver.press(solver.control("solution"))
    page.route("**/api/puzzles/*", lambda route: route.abort())
    solver.press(solver.control("next"))
    expect(page.locator(".toast")).to_have_text(WORDS["en"]["error.network"])
    page.unroute("**/api/puzzles/*")
    solver.press(solver.control("next"))
    second = shown_puzzle(page, first)
    assert {(each.theme, each.difficulty) for each in (first, second)} == {(theme, difficulty)}
    page.reload()
    solver.do(*second.solution.lines[0])
    expect(page.locator(".coach")).to_contain_text(f"1 of {count_puzzles(theme, difficulty)}.")


def test_on_the_smallest_phone_a_move_is_asked_for_in_full_view_and_without_the_opening_s_tip(
    server, open_page
):
    def asks_for_an_early_move(puzzle):
        state = puzzle.question.state
        return state.decision == "move" and state.turn_number < 3 and not threatened_kings(state)

    puzzle = next(filter(asks_for_an_early_move, all_puzzles().values()))
    page = open_page(f"{server.url}/puzzles/{puzzle.id}", device="narrow")
    for part in (
        page.locator(".seat.top"),
        Player(page).control("pass"),
        page.locator(".recap li:visible").last,
    ):
        expect(part).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".prompt")).not_to_contain_text(WORDS["en"]["table.first_move"])


@pytest.mark.parametrize("language", ["de", "en"])
def test_no_text_is_cut_off(server, open_page, language):
    page = open_page(f"{server.url}/puzzles", locale=language)
    assert_text_fits(page)
    wordiest = max(
        all_puzzles().values(),
        key=lambda puzzle: len(" ".join(puzzle.solution.lines[0] + puzzle.solution.sequel)),
    )
    page.goto(f"{server.url}/puzzles/{wordiest.id}")
    solver = Player(page)
    expect(solver.control("solution")).to_be_visible()
    assert_text_fits(page)
    solver.press(solver.control("solution"))
    assert_text_fits(page)
    solver.press(solver.control("again"))
    solver.do(*wordiest.solution.lines[0])
    expect(solver.control("next")).to_be_visible()
    assert_text_fits(page)
