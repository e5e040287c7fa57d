"""Tests the analysis in the replay, and trying its mistakes again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.driver import Player
from tests.browser.text_fit import assert_text_fits
from tests.study.review.test_analysis import analysis_of
from tests.support.diagrams import position
from tests.support.matches import Match, ok

# White walks its king up to Black's, which takes it.
BLUNDER = """
    e1e2 save draw  e8e7 save draw  e2f3 save pass  e7f6 save pass  f3f4 save pass  pass save pass
    f4f5 save pass  f6f5
"""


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


def open_chances(open_page, match, **options):
    page = open_page(match.url, **options)
    page.get_by_role("button", name="Winning chances").click()
    return page


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_the_graph_marks_the_blunder_and_leads_to_it(open_page, lost_game, device):
    page = open_chances(open_page, lost_game, device=device)
    bar = page.locator(".analysis-bar")
    expect(bar).to_contain_text("Black 100%", timeout=120_000)
    expect(page.locator(".chart-mark.blunder").first).to_be_visible()
    assert_fits_width(page)

    bar.get_by_role("button", name="Review").click()
    expect(page.get_by_role("row", name="Result without luck")).to_contain_text("%")
    assert_accessible(page)
    page.get_by_role("button", name="Turn 7: Fox blunders").first.click()
    expect(page.locator(".replay")).to_have_attribute("data-moment", "18")
    comment = page.locator(".analysis-comment")
    expect(comment).to_contain_text("In the game: move the king from f4 to f5.")
    expect(page.locator('.mark-played [data-on="f5"]')).to_be_visible()
    expect(page.locator(".mark-better").first).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Home")
    expect(bar).to_contain_text(re.compile(r"(White|Black) [56]\d%"))
    expect(comment).to_be_hidden()
    expect(page.locator(".mark-better")).to_have_count(0)


def test_the_graph_grows_while_the_computer_works(open_page, lost_game):
    turns = analysis_of(lost_game)["turns"]
    page = open_page(lost_game.url, device="phone")
    working = {"status": "working", "progress": 0.5, "turns": turns[:5]}
    page.route("**/analysis", lambda route: route.fulfill(status=202, json=working))
    page.get_by_role("button", name="Winning chances").click()
    expect(page.locator(".analysis-wait + .chart polygon.white")).to_be_attached()
    # The chart is drawn anew with each answer, so both widths are read at once.
    share = page.evaluate(
        """() => {
          const svg = document.querySelector(".analysis-wait + .chart svg");
          return svg.querySelector("polygon").getBBox().width / svg.viewBox.baseVal.width;
        }"""
    )
    assert 0.3 < share < 0.7
    assert_fits_width(page)
    page.unroute("**/analysis")
    expect(page.locator(".analysis-bar")).to_contain_text("Black 100%")


def test_a_full_queue_offers_another_try_and_a_wait_is_named(open_page, lost_game, expected_errors):
    expected_errors.append("503")
    page = open_page(lost_game.url)
    answer = {"status": 503, "json": {"error": {"code": "unavailable"}}}
    page.route("**/analysis", lambda route: route.fulfill(**answer))
    page.get_by_role("button", name="Winning chances").click()
    expect(page.get_by_role("alert").filter(has_text="busy")).to_be_visible()

    answer.update(status=202, json={"status": "working", "progress": 0, "ahead": 12})
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".analysis-wait")).to_contain_text("Waiting: the computer has 12 other games")
    page.unroute("**/analysis")
    expect(page.locator(".analysis-bar")).to_be_visible(timeout=120_000)


@pytest.mark.parametrize(("device", "hands"), [("phone", "touch"), ("desktop", "keyboard")])
def test_mistakes_are_tried_again_and_played_on(server, open_page, two_mistakes, device, hands):
    page = open_chances(open_page, two_mistakes, device=device)
    page.get_by_role("button", name="Review").click(timeout=120_000)
    page.get_by_role("dialog").get_by_role("link", name="Try again as White").click()
    fox, coach = Player(page, hands), page.locator(".exercise")
    expect(coach).to_contain_text("In the game: move the queen from d1 to d2")
    fox.do("d1d2")
    expect(coach).to_contain_text("That is what was played")
    fox.press(fox.control("again"))
    fox.asked("move")
    fox.press(fox.control("solution"))
    expect(coach).to_contain_text("Better: ")
    assert_accessible(page)
    fox.press(fox.control("next"))
    expect(coach).to_contain_text("Mistake 2 of")

    page.reload()
    fox.asked("trade")
    fox.do("buy:P", "undo", "flip", "pass")
    expect(coach).to_have_attribute("data-tone", "good")
    fox.press(fox.control("play-on"))
    fox.connected().asked("gamble")
    view = ok(server.http.get(f"/api/games/{page.url.rpartition('/')[2].partition('#')[0]}"))
    assert (view["position"]["traitor"]["owner"], view["position"]["board"]["d2"]) == ("white", "Q")


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_coachs_words_fit_every_screen(server, open_page, two_mistakes, language):
    count = sum(mistake["player"] == "white" for mistake in analysis_of(two_mistakes)["mistakes"])
    page = open_page(f"{two_mistakes.url}#at=0", locale=language)
    page.locator('[data-replay="graph"]').click()
    expect(page.locator(".analysis-comment")).to_be_visible()
    assert_text_fits(page)
    page.locator(".analysis-bar button").click()
    assert_text_fits(page)

    page.goto(f"{server.url}/mistakes/{two_mistakes.id}?color=white")
    fox = Player(page)
    fox.asked("move")
    assert_text_fits(page)
    fox.press(fox.control("solution"))
    assert_text_fits(page)
    for number in range(1, count + 1):
        if number > 1:
            expect(page.locator(".exercise b")).to_contain_text(f" {number} ")
        expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
        fox.press(fox.control("next"))
    expect(page.locator(".dead-end")).to_contain_text(" 0 ")
    assert_text_fits(page)
