"""Tests setting up a position in the editor, and playing from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    choose_in_menu,
    expect_table,
    game_id,
    invite,
    key_of,
    pasted,
    start_at_one_device,
    start_sheet,
    take_seat,
)
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.driver import Player
from tests.support.matches import Match

MIDDLE_GAME = "2r1k3/1p2pp2/2n5/3p2b1/4P3/2N5/1P3PP1/3RK3 b d4w3 9/4 P2NBpr PBp2n 3,7,10/2,8 1,5,5,9"


def text_field(page):
    return page.locator("#position-text")


def expect_board(page, ranks):
    expect(text_field(page)).to_have_value(re.compile(f"^{ranks} "))


def tool(page, name):
    return page.locator(f'[data-spot="tool:{name}"]').first


def test_a_position_is_made_by_mouse_and_keys_and_then_played_by_two(server, open_page):
    page = open_page(server.url)
    choose_in_menu(page, "Set up a position")
    mouse, verdict = Player(page), page.locator(".editor-verdict")
    expect(verdict).to_contain_text("can be played")

    mouse.drag(tool(page, "Q"), mouse.square("d1"))
    tool(page, "p").click()
    for square in ("a7", "b7", "b7", "c8"):
        mouse.square(square).click()
    mouse.drag(mouse.square("e8"), page.locator("h1"))
    expect(verdict.locator("li")).to_have_text([re.compile("pawn on c8"), re.compile("Black has no king")])
    assert mouse.marked("danger") == ["c8"]
    assert_accessible(page)
    page.locator("#play-position").click(force=True)
    expect(verdict).to_be_focused()
    button(page, "Undo").click()
    page.keyboard.press("Control+z")
    expect_board(page, "4k3/p7/8/8/8/8/8/3QK3")

    mouse.square("a1").focus()
    for key in ("f", "6", "N", "N", "a", "7", "Delete", "t", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    expect(text_field(page)).to_have_value(re.compile("^4k3/8/5n2/8/8/8/8/3QK3 w e7b1 "))
    page.get_by_label("Owner").select_option("White")
    expect(verdict).to_contain_text("White can win in the very first turn")
    mouse.drag(page.locator("[data-traitor]"), page.locator('[data-spot="b2"]'))
    page.get_by_label("Point").select_option("b3")

    black = page.get_by_role("group", name="Black", exact=True)
    black.get_by_label("Money").select_option("15")
    black.get_by_role("group", name="Reserve").get_by_label("Rook").select_option("2")
    black.get_by_role("group", name="Captured").get_by_label("Queen").select_option("1")
    black.get_by_label("Card 2").select_option("7")
    page.locator('[name="discards.7"]').select_option("4")
    expect(verdict).to_have_text("Card 7 is there 5 times, but only 4 exist.")
    page.locator('[name="discards.7"]').select_option("3")
    page.locator("[name=turn][value=black]").check()
    page.locator(".house-rules summary").click()
    expect(page.get_by_label("White's money")).to_have_count(0)
    page.get_by_label("Card 7 overflows").check()
    text = "4k3/8/5n2/8/8/8/8/3QK3 b b3w1 1/15 Ppr2 q -/7 7,7,7"
    expect(page).to_have_url(
        f"{server.url}/editor?position={text.replace(' ', '_')}&rules=card_seven_overflows"
    )
    button(page, "Copy link").click()
    assert pasted(page) == page.url
    page.reload()
    expect(text_field(page)).to_have_value(text)
    expect(black.get_by_label("Card 1")).to_have_value("7")

    page.locator("#play-position").click()
    expect(start_sheet(page).get_by_label("Black", exact=True)).to_be_checked()
    guest = open_page(invite(start_sheet(page)), device="phone")
    expect(guest.locator(".terms")).to_contain_text("Card 7 overflows")
    expect(guest.locator(".start-position")).to_contain_text("Reserve: Pawn, 2 \N{MULTIPLICATION SIGN} Rook")
    expect(guest.get_by_role("img", name="Knight (Black) on f6")).to_be_visible()
    assert_accessible(guest)
    take_seat(guest)
    expect_table(page)
    mouse.do("R@a8", "save")
    page.locator('[data-card="7"]').click()
    expect(mouse.status).to_have_text("Jackpot: +1 money, opponent −1")
    expect(mouse.help).to_contain_text("the opponent loses")
    mouse.do("play:7")
    Player(guest, "touch").do("pass", "save", "draw")
    expect(page.locator("[data-rules]").first).to_have_attribute(
        "href", re.compile("rules=card_seven_overflows")
    )

    match = Match(server, game_id(page), {"black": key_of(page)})
    mouse.asked("move")
    match.post("black", "resign").raise_for_status()
    mouse.press(mouse.control("replay"))
    page.locator("[data-replay=dice]").click()
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "proven")
    page.keyboard.press("Escape")
    record = guest.context.new_page()
    record.goto(f"{server.url}/replay")
    record.locator("textarea").fill(match.get(None, "record.txt").text)
    record.locator("[type=submit]").tap()
    expect(record.locator(".record-summary")).to_contain_text("The seed gives every roll and draw")
    record.close()
    for player in (page, guest):
        player.locator("[data-action=rematch]:visible").first.click()
    expect(page).not_to_have_url(re.compile(match.id))
    expect(guest.locator(".table[data-status=playing][data-mine]")).to_be_visible()
    expect(mouse.piece("f6")).to_have_attribute("data-piece", "n")


@pytest.mark.quick
def test_a_position_is_pasted_and_changed_by_touch(server, open_page):
    page = open_page(f"{server.url}/editor?position=nonsense", device="phone", locale="de-DE", theme="dark")
    finger, verdict = Player(page, "touch"), page.locator(".editor-verdict")
    expect(verdict).to_contain_text("acht Teile")
    text_field(page).fill(MIDDLE_GAME.replace("9/4", "9/40"))
    expect(verdict).to_have_text("Im Text muss das Geld zwischen 0 und 19 liegen.")
    text_field(page).fill(MIDDLE_GAME.replace("2,8", "2,4,6,8"))
    expect(verdict).to_contain_text("Schwarz hat 4 Karten")
    page.locator("[data-hand=black] select").last.select_option("")
    expect(verdict).to_contain_text("spielbar")

    page.locator("h1").scroll_into_view_if_needed()
    finger.drag(finger.square("c3"), finger.square("a4"))
    for place in (finger.square("g5"), finger.square("h6"), tool(page, "remove"), finger.square("c8")):
        place.tap()
    finger.drag(tool(page, "q"), finger.square("a8"))
    page.locator("[data-traitor]").tap()
    finger.square("a1").tap()
    expect(text_field(page)).to_have_value(re.compile("^q3k3/1p2pp2/2n4b/3p4/N3P3/8/1P3PP1/3RK3 b a1w3 "))
    page.set_viewport_size({"width": 320, "height": 568})
    assert_fits_width(page)
    assert_accessible(page)
    page.set_viewport_size({"width": 844, "height": 390})
    assert 300 < page.locator(".board-area").bounding_box()["height"] < 390

    page.locator("#play-position").tap()
    start_at_one_device(start_sheet(page))
    expect_table(page)
    assert Match(server, game_id(page), {}).view()["start"]["black"]["hand"] == [2, 4, 6]


def test_play_goes_on_from_a_typed_game(server, open_page):
    page = open_page(f"{server.url}/replay", device="phone")
    page.locator("textarea").fill("1. P@e2, flip, roll 3\n2. P@d7, save, draw\n3. Td5, save")
    page.locator("[type=submit]").tap()
    page.get_by_role("button", name="Play on from here").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The record never shows 3 cards")
    page.locator("[name=opponent][value='1']").tap()
    expect_table(page)
    start = Match(server, game_id(page), {}).view()["start"]
    assert (start["turn"], start["traitor"]) == ("black", {"at": "d5", "owner": "white", "value": 2})
