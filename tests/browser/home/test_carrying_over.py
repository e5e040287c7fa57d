"""What a person has entered survives a change of language."""

from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    open_menu,
    open_start_sheet,
)
from tests.browser.table.driver import Player


def test_typed_names_survive_a_change_of_language_and_reach_a_game_at_one_device(server, open_page):
    page = open_page(server.url, locale="de")
    page.locator("[name=name]").fill("Fox")
    open_menu(page).get_by_label("Sprache").select_option("en")
    expect(page.get_by_label("Your name")).to_have_value("Fox")
    sheet = open_start_sheet(page)
    button(sheet, "Two at this device").click()
    sheet.get_by_label("Who plays Black?").fill("Owl")
    button(sheet, "Start the game").click()
    Player(page).connected()
    expect(page.locator(".seat .name")).to_have_text(["Owl", "Fox"])
