"""Tests the table's advice: the computer's hints, and the proposal of a draw."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site.test_screens import assert_table_fits
from tests.browser.support import assert_accessible
from tests.browser.table.fixtures import MIDDLE_GAME, sit
from tests.computer.seat.test_dead_draw import BOARD, ENDING
from tests.support.compiler import HeldCompiler
from tests.support.diagrams import position
from tests.support.matches import ok


@pytest.mark.parametrize("hands", ["touch", "keyboard"])
def test_a_hint_is_shown_and_the_game_says_so(server, open_page, hands):
    match = server.match(computer=1, position=position({"e1": "K", "a8": "R", "e8": "k"}))
    fox, spectator = sit(open_page, match, "white", hands), sit(open_page, match, None)
    expect(spectator.control("hint")).to_be_hidden()
    fox.press(fox.control("hint"))
    expect(fox.help).to_contain_text("Hint: ", timeout=120_000)
    expect(fox.help).to_contain_text("e8")
    assert_accessible(fox.page)
    expect(spectator.page.locator(".facts")).to_contain_text("1 hint used")
    fox.do("a8e8")
    expect(fox.control("hint")).to_be_hidden()
    fox.page.goto(server.url)
    expect(fox.page.locator("#my-games")).to_contain_text("1 hint used")


def test_a_long_hint_fits_and_stays_while_it_is_followed(server, open_page):
    match = server.match(MIDDLE_GAME, computer=1)
    fox = sit(open_page, match, "white", locale="de")
    line = ["c3d5", "buy:N", "buy:P", "pass", "play:3", "b2b3", "b3b4", "f2f3"]
    fox.page.route("**/hint", lambda route: route.fulfill(json={"version": 0, "actions": line}))
    fox.press(fox.control("hint"))
    expect(fox.help).to_contain_text(re.compile("Tipp: .*d5"))
    expect(fox.help).not_to_contain_text("kaufen")
    fox.do("c3d5")
    expect(fox.help).to_contain_text("Tipp: einen Springer und einen Bauern kaufen")
    fox.do("buy:N", "buy:P", "pass")
    expect(fox.help).to_contain_text("f3")
    assert_table_fits(fox.page)
    fox.do("play:3", "f2f3")
    expect(fox.help).not_to_contain_text("Tipp")


def test_two_people_get_no_hints_but_the_proposal_of_a_dead_draw(server, open_page):
    fox = sit(open_page, server.match(position(BOARD, **ENDING)), "white", "touch")
    expect(fox.help).to_contain_text("How about offering a draw?")
    expect(fox.control("hint")).to_be_hidden()
    fox.press(fox.control("offer-draw"))
    expect(fox.help).not_to_contain_text("How about")


def test_what_waits_for_the_compiler_shows_its_progress_and_then_goes_on(
    start_server, tmp_path, open_page, expected_errors
):
    expected_errors.append("503")
    compiler = HeldCompiler(tmp_path / "cache")
    server = start_server(env=compiler.env)
    compiler.reach(40)
    weak, strong, over = (server.match(position(), computer=level) for level in (1, 4, 1))
    strong.play("pass pass pass")
    over.play("pass pass")
    ok(over.post("white", "resign"))
    asking, waiting, replay = (
        sit(open_page, weak, "white"),
        sit(open_page, strong, "white"),
        open_page(over.url),
    )
    asking.press(asking.control("hint"))
    replay.locator("[data-replay=review]").click()
    for percent in (40, 70):
        compiler.reach(percent)
        for place in (asking.help, waiting.help, replay.locator(".review-wait")):
            expect(place).to_contain_text(f"{percent}% done")
    compiler.finish()
    expect(asking.help).to_contain_text("Hint: ", timeout=120_000)
    expect(waiting.help).not_to_contain_text("% done")
    expect(replay.locator(".review-verdict")).to_be_visible(timeout=120_000)
