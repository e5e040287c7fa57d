"""Tests the replay of a finished game, and the look back at a running one."""

import re

import pytest
from playwright.sync_api import expect

from app.rules.records import read_record, verify
from tests.browser.support import assert_accessible, assert_fits_width, seat_url
from tests.browser.table.driver import Player
from tests.support.matches import COLORS, Match, ok

# Turn 2 begins at moment 3 and turn 3 at moment 6. A resignation after this is moment 10.
OPENING = "P@e2 save draw  P@d7 save draw  e2e3 buy:N pass"


def tool(page, name):
    return page.locator(f"[data-replay={name}]")


def expect_moment(page, index):
    expect(page.locator(".replay")).to_have_attribute("data-moment", str(index))


@pytest.fixture(scope="module")
def finished(server):
    match = Match.start(server)
    match.play(OPENING)
    ok(match.post("black", "resign"))
    return match


def test_keys_buttons_slider_chart_and_log_all_step(open_page, finished):
    page = open_page(finished.url)
    expect_moment(page, 10)
    expect(page.locator(".status")).to_contain_text("Fox wins")
    keys = {
        "Home": 0,
        "ArrowRight": 1,
        "Shift+ArrowRight": 3,
        "PageDown": 6,
        "ArrowLeft": 5,
        "PageUp": 3,
        "End": 10,
    }
    for key, index in keys.items():
        page.keyboard.press(key)
        expect_moment(page, index)
    buttons = {"first": 0, "next_turn": 3, "next": 4, "previous_turn": 3, "previous": 2, "last": 10}
    for name, index in buttons.items():
        tool(page, name).click()
        expect_moment(page, index)
    page.locator(".log [data-type=buy]").click()
    expect_moment(page, 8)
    expect(page.locator(".chart-legend dd")).to_have_text(["16 : 13", "1 : 5"])
    page.get_by_role("slider").fill("1")
    expect(page.locator(".replay-caption")).to_contain_text("e2")
    expect(page.locator("[data-square=e2]")).to_have_attribute("aria-label", re.compile("pawn", re.I))
    expect(page.locator("[data-square=d7]")).not_to_have_attribute("aria-label", re.compile("pawn", re.I))
    chart = page.locator(".chart")
    chart.click(position={"x": chart.bounding_box()["width"] / 2, "y": 30})
    expect_moment(page, 5)


@pytest.mark.quick
def test_a_link_leads_to_its_moment_with_both_hands(open_page, finished):
    actions = ok(finished.get(None, "record"))["actions"]
    page = open_page(f"{finished.url}#turn=2")
    expect_moment(page, 3)
    for color, draws in {"white": (actions[0], actions[5]), "black": (actions[1],)}.items():
        cards = sorted((draw.removeprefix("card:") for draw in draws), key=int)
        expect(page.locator(f"[data-hand={color}] .card-number")).to_have_text(cards)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"{finished.url}?at=4")
    tool(page, "share").click()
    link = page.get_by_label("Link to this position").input_value()
    assert_accessible(page)
    for label in ("As text", "As JSON"):
        with page.expect_download() as download:
            page.get_by_role("link", name=label).click()
        record = read_record(download.value.path().read_bytes())
        assert list(record.actions) == actions and verify(record).proven
    expect_moment(open_page(link), 4)


def test_a_player_looks_back_and_returns(open_page, server):
    match = Match.start(server)
    match.play(OPENING)
    page = open_page(seat_url(server.url, match.id, match.tokens["black"]))
    Player(page).press(page.locator("[data-action=look-back]"))
    expect(page.get_by_role("slider")).to_be_focused()
    page.keyboard.press("PageUp")
    expect_moment(page, 6)
    white_draws, black_draws = (
        page.locator(".log [data-type=draw]", has_text=name) for name in ("Fox", "You")
    )
    expect(black_draws).to_have_text([re.compile(r"card \d")] * 2)
    expect(white_draws).to_have_text([re.compile(r"^\D+$")] * 2)
    expect(page.locator("[data-hand], [data-replay=review], [data-replay=analyse]")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("textbox").press("Home")
    expect_moment(page, 6)
    page.get_by_role("button", name="Back to game").click()
    expect(page.locator(".table[data-past], .replay")).to_have_count(0)

    Player(page).press(page.locator("[data-action=look-back]"))
    expect_moment(page, 9)
    match.play("pass")
    expect(page.locator(".table[data-mine]")).to_be_visible()
    expect(page.locator(".replay")).to_have_count(0)


@pytest.mark.parametrize(
    ("device", "theme", "locale"),
    [
        ("desktop", "dark", "en"),
        ("phone", "light", "de"),
        ("narrow", "dark", "de"),
        ("landscape", "light", "en"),
    ],
)
def test_it_fits_and_is_accessible(open_page, finished, device, theme, locale):
    page = open_page(f"{finished.url}#at=7", device=device, theme=theme, locale=locale)
    expect_moment(page, 7)
    assert_accessible(page)
    assert_fits_width(page)
    for control in (page.get_by_role("slider"), tool(page, "previous"), tool(page, "close")):
        expect(control).to_be_in_viewport(ratio=0.95)


def test_each_moment_has_its_clocks_and_the_keys_work_after_a_click_on_the_board(open_page, server):
    match = Match.start(server, clock={"initial": 600, "increment": 180})
    match.play(f"{OPENING} pass")
    ok(match.post("black", "resign"))
    page = open_page(match.url)
    clock = page.locator('.seat[data-color="white"] .clock')
    expect_moment(page, 11)
    expect(clock).to_contain_text("12:")
    page.locator("[data-square=a4]").click()
    for index in (10, 9):
        page.keyboard.press("ArrowLeft")
        expect_moment(page, index)
    expect(clock).to_contain_text("9:")


def test_an_uploaded_record_survives_a_reload(open_page, server, finished):
    page = open_page(f"{server.url}/replay")
    record = finished.get(None, "record.txt").content
    page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": record})
    expect_moment(page, 10)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(f"{server.url}/replay?at=9")
    page.reload()
    expect_moment(page, 9)
    tool(page, "close").click()
    expect(page.locator("textarea")).to_be_visible()


def test_a_long_log_shows_its_end_and_the_rest_on_request(server, open_page):
    match = Match.start(server)
    for turn in range(260):
        actions = ["pass", "save", "pass"]
        ok(match.post(COLORS[turn % 2], "actions", id=str(turn), version=1 + 3 * turn, actions=actions))
    ok(match.post("black", "resign"))
    page = open_page(match.url)
    expect_moment(page, 781)
    turns, earlier = page.locator(".log [data-type=turn]"), Player(page).control("earlier")
    expect(turns.last).to_contain_text("Turn 261")
    expect(turns.first).to_contain_text("Turn 126")
    earlier.click()
    expect(turns).to_have_count(261)
    expect(earlier).to_be_hidden()
