"""The winning chances in the replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_fits_width
from tests.support.matches import Match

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


def open_chances(open_page, match, **options):
    page = open_page(match.url, **options)
    page.get_by_role("button", name="Winning chances").click()
    return page


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_the_graph_marks_the_blunder_and_leads_to_it(open_page, lost_game, device):
    page = open_chances(open_page, lost_game, device=device)
    bar = page.locator(".analysis-bar")
    expect(bar).to_contain_text("Black 100%", timeout=120_000)
    expect(page.locator(".chart-mark.play").first).to_be_visible()
    assert_fits_width(page)

    bar.get_by_role("button", name="Turning points").click()
    assert_accessible(page)
    page.get_by_role("button", name="Turn 7: White makes a mistake").click()
    expect(page.locator(".replay")).to_have_attribute("data-moment", "21")
    page.keyboard.press("Home")
    expect(bar).to_contain_text(re.compile(r"(White|Black) [56]\d%"))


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
