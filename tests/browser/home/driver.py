"""Starts games the way people do: from the home page and through the invitation."""

import json
import re

import segno
from playwright.sync_api import expect

from tests.support.matches import COOKIE, Key


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_as(open_page, player, url=None, **options):
    """Opens a browser that has the player's key in its cookie."""
    page = open_page(**options)
    page.context.add_cookies([{"name": COOKIE, "value": str(player.key), "url": player.server.url}])
    if url:
        page.goto(url)
    return page


def game_id(page):
    page.wait_for_url(re.compile(r"/g/[\w-]+$"))
    return page.url.rpartition("/")[2]


def invitation_link(page):
    return page.get_by_label("Invitation link").input_value()


def invite(within):
    """Goes from a newcomer's home page or from the start sheet to an invitation, and returns its link."""
    button(within, "Play a friend").click()
    return invitation_link(getattr(within, "page", within))


def start_sheet(page):
    sheet = page.locator("dialog.start-sheet")
    expect(sheet).to_be_visible()
    return sheet


def open_start_sheet(page):
    page.locator(".site-play").click()
    return start_sheet(page)


def open_menu(page):
    page.locator("#menu-button").click()
    return page.locator("#site-menu")


def choose_in_menu(page, name):
    open_menu(page).get_by_role("link", name=name, exact=True).click()


def start_at_one_device(sheet):
    sheet.locator("#here").click()
    sheet.locator("#start").click()


def expect_table(*pages):
    for page in pages:
        expect(page.locator(".table[data-status=playing]")).to_be_visible()


def take_seat(page):
    button(page, "Take the seat").click()
    expect_table(page)


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(`gamble-chess:${key}`)", key) or "null")


def key_of(page):
    """Returns the key of the browser's player."""
    return next(Key(each["value"]) for each in page.context.cookies() if each["name"].startswith(COOKIE))


def pasted(page):
    """Returns the clipboard's text. It pastes the text to read it, which works on plain HTTP too."""
    other = page.context.new_page()
    other.set_content("<textarea></textarea>")
    other.locator("textarea").press("ControlOrMeta+v")
    expect(other.locator("textarea")).not_to_have_value("")
    text = other.locator("textarea").input_value()
    other.close()
    return text


def expect_qr_of(page, label, text):
    """Asserts that the code drawn on the page has exactly the dark modules of `text`'s code."""
    path = page.get_by_role("img", name=label).locator("path").get_attribute("d")
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", path))
    drawn = {(x + step, y) for x, y, length in runs for step in range(length)}
    rows = segno.make_qr(text, error="m").matrix_iter()
    assert drawn == {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}
