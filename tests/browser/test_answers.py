"""A test cannot overtake its own page, however slow the line is."""

from tests.browser.home.driver import button
from tests.browser.table.fixtures import MIDDLE_GAME, kinds_of, sit

SLOW = 300


def test_a_press_returns_after_its_frame_or_request_is_answered(server, open_page):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", lag=SLOW)
    fox.begin("c3d5")
    assert len(kinds_of(match, "move")) == 1
    fox.press(fox.control("resign"))
    fox.confirm("Resign")
    assert match.view()["status"] == "over"


def test_a_press_that_leads_to_another_page_returns_when_that_page_is_connected(server, open_page):
    page = open_page(server.url, lag=SLOW)
    button(page, "Play a friend").click()
    game_id = page.url.rpartition("/g/")[2]
    presence = server.http.get(f"/api/games/{game_id}/presence").json()
    assert presence["white"]["online"] or presence["black"]["online"]
