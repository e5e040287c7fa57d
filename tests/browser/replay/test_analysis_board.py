"""Tests playing on from any moment of a game, a record or a position, and sharing what is found there."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import game_id, start_sheet
from tests.browser.replay.test_coach import SIDE_TABLE, tool
from tests.browser.replay.test_replay import expect_moment
from tests.browser.support import assert_accessible
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import MIDDLE_GAME
from tests.browser.text_fit import assert_text_fits
from tests.support.matches import Match, ok

CAN_SHARE = """navigator.canShare = () => true;
navigator.share = ({ files: [file], text }) =>
  Promise.resolve((window.shared = [file.type, file.size > 10_000, text]));"""


@pytest.fixture(scope="module")
def finished(server):
    match = Match.start(server, position=MIDDLE_GAME)
    match.play("c3d5 save pass  c6b4 save pass")
    ok(match.post("black", "resign"))
    return match


def analyst(page, hands="mouse"):
    page.locator(".ways button").first.wait_for(timeout=120_000)
    return Player(page, hands, within=SIDE_TABLE)


@pytest.mark.parametrize(("device", "hands"), [("phone", "touch"), ("desktop", "keyboard")])
def test_both_sides_and_chance_are_played_and_side_lines_kept(open_page, finished, device, hands):
    page = open_page(f"{finished.url}?at=0", device=device)
    expect_moment(page, 0)
    Player(page, hands).press(page.locator("[data-square=e4]"))
    both = analyst(page, hands)
    assert both.marked("selected") == ["e4"]
    expect(page.locator(".ways button")).to_have_text([re.compile(r"^\d+%\w")] * 3)
    expect(page.locator(".chance-bar")).to_have_accessible_name(re.compile(r"White \d+%, Black \d+%"))
    assert_accessible(page)

    both.press(both.square("e5"))
    both.asked("trade")
    both.do("save", "roll")
    expect(page.locator(".outcomes small")).to_have_text([re.compile(r"\d%")] * 6)
    assert_accessible(page)
    both.press(both.control("die:3"))
    both.do("g5h4")
    expect(both.status).to_have_text("Owl is buying or saving")
    expect(both.find(".seat.bottom")).to_have_attribute("data-color", "white")
    expect(page).to_have_url(f"{finished.url}?at=0&line=e4e5,save,roll,die:3,g5h4")

    for _ in range(2):
        both.press(tool(page, "line-back"))
    both.press(both.control("die:6"))
    both.press(tool(page, "lines"))
    lines = page.locator(".side-lines li")
    expect(lines).to_have_text(["e4–e5, save, roll, die 3, g5–h4", "e4–e5, save, roll, die 6"])
    both.press(lines.first.locator("button"))
    expect(both.piece("h4")).to_have_attribute("data-piece", "b")

    both.press(tool(page, "to-game"))
    expect_moment(page, 0)
    expect(Player(page).piece("e4").first).to_be_visible()
    expect(page).to_have_url(f"{finished.url}?at=0")


def test_a_line_is_shared_with_its_picture_and_played_on_against_the_computer(server, open_page, finished):
    page = open_page()
    page.add_init_script(CAN_SHARE)
    page.goto(f"{finished.url}?at=3")
    expect_moment(page, 3)
    replay = Player(page)
    replay.drag(replay.square("g5"), replay.square("h4"))
    both = analyst(page)
    expect(both.piece("h4")).to_have_attribute("data-piece", "b")
    tool(page, "share-line").click()
    link = page.get_by_label("Link to this position").input_value()
    assert link == f"{finished.url}?at=3&line=g5h4"
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_role("button", name="Send the picture").click()
    assert page.evaluate("shared") == ["image/png", True, link]

    friend = open_page(link)
    analyst(friend).asked("trade")
    tool(friend, "play-on").click()
    start_sheet(friend).locator("[name=opponent][value='2']").click()
    friend.wait_for_url(lambda url: finished.id not in url)
    Player(friend).connected().asked("trade")
    view = Match(server, game_id(friend), {}).view()
    assert (view["position"]["board"]["h4"], view["players"]["white"]["computer"]) == ("b", 2)


def test_a_record_and_an_edited_position_have_the_board_too(server, open_page, finished):
    page = open_page(f"{server.url}/replay")
    page.locator("textarea").fill(finished.get(None, "record.txt").text)
    page.locator("[type=submit]").click()
    # Keys do nothing until the replay is there, and reading the file is no request that a press waits for.
    page.locator(".replay[data-moment]").wait_for()
    page.keyboard.press("PageUp")
    page.keyboard.press("PageUp")
    tool(page, "analyse").click()
    both = analyst(page)
    both.do("g5h4")
    tool(page, "share-line").click()
    page.goto(page.get_by_label("Link to this position").input_value())
    assert "/analysis?position=" in page.url
    page.locator(".ways button").first.wait_for()
    expect(Player(page).piece("h4")).to_have_attribute("data-piece", "b")

    tool(page, "edit").click()
    page.get_by_role("button", name="Analyse").click()
    expect(Player(page).status).to_have_text("Black is to move")
    page.locator(".ways button").first.click()
    expect(page).to_have_url(re.compile(r"/analysis\?position=.*&line=\w"))


def test_cards_that_a_typed_record_leaves_out_are_assumed_and_said_to_be(server, open_page):
    page = open_page(f"{server.url}/replay")
    page.locator("[data-example]").click()
    page.keyboard.press("PageUp")
    tool(page, "analyse").click()
    expect(page.locator(".analysing .help")).to_contain_text("the board assumes some that fit")
    expect(page.locator(".ways > button").first).to_be_attached(timeout=120_000)


def test_an_illegal_move_a_bad_link_and_a_busy_computer_are_explained(server, open_page, expected_errors):
    expected_errors += ["422", "503"]
    page = open_page(f"{server.url}/analysis?line=e1e8")
    expect(page.get_by_role("alert")).to_have_text("The rules do not allow that.")

    def busy(route):
        if route.request.post_data_json["search"]:
            return route.fulfill(status=503, json={"error": {"code": "unavailable", "reason": "busy"}})
        return route.continue_()

    page.route("**/api/analysis", busy)
    page.goto(f"{server.url}/analysis")
    both = Player(page)
    for _ in range(2):
        both.press(both.control("chance"))
    both.begin("e1e3")
    expect(both.help).to_have_text("King: cannot go to e3 from there.")
    page.unroute("**/api/analysis")
    page.locator(".ways").get_by_role("button", name="Try again").click()
    expect(page.locator(".ways > button")).to_have_count(3, timeout=120_000)
    both.do("P@e2")


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_board_fits_every_screen(open_page, finished, language):
    page = open_page(f"{finished.url}?at=0&line=e4e5", locale=language)
    both = analyst(page)
    for actions in ((), ("save",), ("play:3", "pass", "pass", "save", "draw")):
        both.do(*actions)
        page.locator(".ways button, .outcomes small:not(:empty)").first.wait_for()
        assert_text_fits(page)
