"""Tests a game's review, and trying its mistakes again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import open_as
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import sit
from tests.browser.text_fit import assert_text_fits
from tests.study.review.test_analysis import analysis_of
from tests.study.review.test_board import careless_game
from tests.support.diagrams import position
from tests.support.matches import Match, ok
from tests.support.players import Player as Person

# White walks its king up to Black's, which takes it.
BLUNDER = """
    e1e2 save draw  e8e7 save draw  e2f3 save pass  e7f6 save pass  f3f4 save pass  pass save pass
    f4f5 save pass  f6f5
"""

# The analysis board and an exercise are tables of their own, beside the replay's.
SIDE_TABLE = ".table ~ div:not([hidden])"

NOTE_KINGS = """window.places = [];
new MutationObserver(() => {
  const piece = document.querySelector(".board [data-at=f5]");
  places.push(`f5 ${piece?.dataset.piece}`);
}).observe(document.querySelector(".board"), { subtree: true, attributes: true });"""


@pytest.fixture(scope="module")
def lost_game(server):
    match = Match.invite(server)
    match.script("card:7 card:7 card:2 card:2")
    match.join()
    match.play(BLUNDER)
    return match


@pytest.fixture(scope="module")
def two_mistakes(server):
    """White leaves a queen alone, and then does not flip the traitor that stands beside its king."""
    board = {"e4": "K", "d1": "Q", "g8": "k", "a7": "p", "h5": "q"}
    start = position(board, white={"money": 9}, black={"hand": [7]}, traitor=("d4", "black", 4))
    match = Match.invite(server, name="Maximiliane Wolkenstein", position=start)
    match.join()
    match.play("d1d2 save pass Txe4")
    return match


def tool(page, name):
    return page.locator(f"[data-replay={name}]:visible")


def open_review(open_page, match, **options):
    page = open_page(f"{match.url}#review", **options)
    page.locator(".review-verdict").wait_for(timeout=120_000)
    return page


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_one_press_says_what_decided_the_game_and_one_more_shows_why(server, open_page, device):
    match = Match.invite(server)
    match.script("card:7 card:7 card:2 card:2")
    match.join()
    *earlier, last = BLUNDER.split()
    match.play(" ".join(earlier))
    fox = sit(open_page, match, "white", device=device)
    page = fox.page
    match.play(last)
    fox.press(fox.control("replay"))
    verdict = page.locator(".review-verdict")
    expect(verdict).to_have_text("Play decided it: your mistake in turn 7.", timeout=120_000)
    expect(page.locator(".review-chance")).to_have_text("Black 100%")
    expect(page.locator(".review .chart-mark.blunder").first).to_be_visible()
    assert 1 <= page.locator(".review .highlights li").count() <= 3
    assert_fits_width(page)
    assert_accessible(page)

    # The consequence is noted as it is played, so that the test need not catch it in time.
    page.evaluate(NOTE_KINGS)
    page.locator(".review .highlights button", has_text="Turn 7: you blunder").first.click()
    expect(page.locator(".replay")).to_have_attribute("data-moment", "18")
    expect(page.locator(".review .played")).to_contain_text("Played: move the king from f4 to f5. King on f6")
    page.wait_for_function("() => places.includes('f5 k')")
    expect(page.locator('.mark-played [data-on="f5"]')).to_be_visible()
    expect(fox.piece("f4")).to_have_attribute("data-piece", "K")
    assert_accessible(page)
    page.keyboard.press("Home")
    expect(page.locator(".review-chance")).to_contain_text(re.compile(r"(White|Black) [56]\d%"))
    expect(verdict).to_be_visible()
    expect(page.locator(".mark-better")).to_have_count(0)

    tool(page, "all").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Mistakes", "Error per turn", "Luck"])
    assert_accessible(page)


def test_each_line_of_each_moment_can_be_played(open_page, lost_game):
    """A line that the rules refused would be an error in the console."""
    page, mistakes = open_review(open_page, lost_game), analysis_of(lost_game)["mistakes"]
    assert any("save" in mistake["then"][:-1] for mistake in mistakes)
    for number in range(len(mistakes)):
        tool(page, "all").click()
        page.locator(".review-summary button:is(.mistake, .blunder)").nth(number).click()
        for line in ("played", "better"):
            with page.expect_response("**/api/analysis") as answer:
                tool(page, line).click()
            assert answer.value.ok
        tool(page, "overview").click()


def test_a_resignation_while_ahead_is_named_and_a_rematch_offer_is_not_missed(server, open_page):
    match = Match.start(server, position=position({"e1": "K", "d1": "Q", "a1": "R", "h8": "k"}))
    ok(match.post("white", "resign"))
    page = sit(open_page, match, "white").page
    tool(page, "review").click()
    verdict = re.compile(
        r"^The board did not decide it \(Resignation\): you still had a winning chance of \d+%"
    )
    expect(page.locator(".review-verdict")).to_have_text(verdict, timeout=120_000)
    tool(page, "analyse").click()
    expect(page.locator(".analysing")).to_be_visible()
    ok(match.post("black", "rematch", answer="offer"))
    expect(page.locator(".toast")).to_have_text("Owl offers a rematch")


def test_the_graph_grows_while_the_computer_works(open_page, lost_game):
    turns = analysis_of(lost_game)["turns"]
    page = open_page(lost_game.url, device="phone")
    working = {"status": "working", "progress": 0.5, "turns": turns[:5]}
    page.route("**/analysis", lambda route: route.fulfill(status=202, json=working))
    tool(page, "review").click()
    expect(page.locator(".review-wait + .chart polygon.white")).to_be_attached()
    # The chart is drawn anew with each answer, so both widths are read at once.
    share = page.evaluate(
        """() => {
          const svg = document.querySelector(".review-wait + .chart svg");
          return svg.querySelector("polygon").getBBox().width / svg.viewBox.baseVal.width;
        }"""
    )
    assert 0.3 < share < 0.7
    assert_fits_width(page)
    page.unroute("**/analysis")
    expect(page.locator(".review-chance")).to_contain_text("Black 100%")


def test_a_full_queue_offers_another_try_and_a_wait_is_named(open_page, lost_game, expected_errors):
    expected_errors.append("503")
    page = open_page(lost_game.url)
    answer = {"status": 503, "json": {"error": {"code": "unavailable"}}}
    page.route("**/analysis", lambda route: route.fulfill(**answer))
    tool(page, "review").click()
    expect(page.get_by_role("alert").filter(has_text="busy")).to_be_visible()

    answer.update(status=202, json={"status": "working", "progress": 0, "ahead": 12})
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".review-wait")).to_contain_text("Waiting: the computer has 12 other games")
    page.unroute("**/analysis")
    expect(page.locator(".review-chance")).to_be_visible(timeout=120_000)


@pytest.mark.parametrize(("device", "hands"), [("phone", "touch"), ("desktop", "keyboard")])
def test_any_mistake_is_tried_again_from_its_row(open_page, two_mistakes, device, hands):
    page = open_review(open_page, two_mistakes, device=device)
    fox, coach = Player(page, hands, within=SIDE_TABLE), page.locator(".exercise")
    fox.press(page.locator(".review .again").first)
    expect(coach).to_contain_text("In the game: move the queen from d1 to d2")
    fox.do("d1d2")
    expect(coach).to_contain_text("That is what was played")
    fox.press(fox.control("solution"))
    expect(coach).to_contain_text("Better: ")
    assert_accessible(page)
    fox.press(fox.control("to-review"))

    fox.press(tool(page, "overview"))
    fox.press(page.locator(".review .again").nth(1))
    fox.asked("trade")
    fox.do("buy:P", "undo", "flip", "pass")
    expect(coach).to_have_attribute("data-tone", "good")
    fox.press(fox.control("analyse"))
    expect(page.locator(".analysing")).to_have_attribute("data-decision", "gamble")
    expect(page).to_have_url(f"{two_mistakes.url}?at=1&line=flip,pass")


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_review_fits_every_screen(open_page, two_mistakes, language):
    page = open_review(open_page, two_mistakes, locale=language)
    assert_text_fits(page)
    tool(page, "all").click()
    assert_text_fits(page)
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    expect(page.locator(".review .played")).to_be_visible()
    assert_text_fits(page)
    tool(page, "retry").click()
    expect(page.locator(".exercise")).to_be_visible()
    assert_text_fits(page)
    page.locator("[data-action=solution]").click()
    assert_text_fits(page)


def test_a_player_s_page_shows_their_errors_and_leads_to_reviews_and_puzzles(server, open_page):
    fox = Person.create(server)
    match = careless_game(fox, Person.create(server, "Owl"))
    page = open_as(open_page, fox, f"{server.url}/me", device="phone")
    expect(page.locator(".error-legend li")).to_contain_text(["Move", "Purchase", "Gamble"], timeout=120_000)
    expect(page.locator("#progress")).to_contain_text("losing a piece, or missing a capture")
    assert_accessible(page)
    assert_text_fits(page)
    page.locator(".error-chart a").click()
    expect(page.locator(".review-verdict")).to_contain_text("your mistake in turn 1")
    assert match.id in page.url

    page.go_back()
    page.get_by_role("link", name="Puzzles on this").click()
    page.locator("[data-action=solution]").click()
    expect(page.locator(".exercise")).to_contain_text("Otherwise: The opponent can capture")
    expect(page.locator(".mark-played").first).to_be_attached()
