import re

from playwright.sync_api import expect

from app.rules.model.options import OPTIONS
from tests.browser.home.driver import button, choose_in_menu, invite, open_start_sheet, pasted, start_sheet
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.fixtures import sit
from tests.support.diagrams import position


def test_house_rules_are_chosen_remembered_shared_and_shown_to_the_guest(server, open_page):
    page = open_page(server.url)
    page.get_by_text("Game settings").click()
    expect(page.get_by_label("Flip or buy")).to_be_hidden()
    page.locator(".house-rules summary").click()
    offered = page.locator("[data-option]").evaluate_all("all => all.map(it => it.dataset.option)")
    assert set(offered) == set(OPTIONS)
    page.get_by_label("Flip or buy").check()
    page.get_by_label("White's money").select_option("0")
    page.get_by_label("Queen").select_option("9")
    page.get_by_label("Traitor's start").select_option("d1")
    expect(page.locator("#first-turn")).to_contain_text("Black can capture the king in their first turn")
    assert_accessible(page)
    button(page, "Copy a link to these rules").click()
    link = pasted(page)
    assert link == f"{server.url}/?rules=flip_instead_of_buying,traitor_start=d1,white_money=0,prices=Q9"
    page.reload()
    expect(page.locator(".game-settings .summary")).to_contain_text("4 house rules")

    friend = open_page(link, device="phone")
    expect(friend.locator(".chosen-rules li")).to_have_count(4)
    expect(friend.locator("#first-turn")).to_be_visible()
    assert_fits_width(friend)
    page.goto(invite(start_sheet(friend)))
    expect(page.locator(".terms")).to_contain_text("White starts with 0 money.")
    expect(page.locator(".terms")).to_contain_text("Pieces cost: Queen 9.")
    expect(page.locator(".invitation .notice.warning")).to_contain_text("Black can capture the king")
    expect(page.locator("[data-rules]").first).to_have_attribute("href", re.compile("prices=Q9"))

    friend.goto(server.url)
    open_start_sheet(friend).locator(".chosen-rules button").tap()
    expect(friend.locator("#first-turn")).to_be_empty()
    friend.goto(f"{server.url}/?rules=saving=10")
    expect(friend.locator("main")).to_contain_text("house rules that do not exist")
    expect(friend.locator("#play-again small")).to_contain_text("No clock")
    expect(friend.locator("#play-again small")).not_to_contain_text("house rule")


def test_the_table_speaks_of_the_rules_of_its_game(server, open_page):
    start = position(
        """
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        p . . . . . . .
        . . . . K . . .
        """,
        white={"hand": [1, 5, 10]},
    )
    options = ("card_one_moves_only", "shifter_promotes", "optional_drop_on_four", "card_five_keeps_value")
    match = server.match(start, options=dict.fromkeys(options, True) | {"prices": {"R": 4}})
    fox = sit(open_page, match, "white")
    page = fox.page
    expect(page.locator(".dice")).to_contain_text("If you wish")
    expect(page.locator('[data-card="1"]')).to_contain_text("No drop")
    fox.do("pass", "save", "play:10", "a2a1")
    expect(page.locator('[data-action="promote:N"] use')).to_have_attribute("href", re.compile("#bN$"))
    fox.do("promote:N")
    expect(page.locator(".table")).to_contain_text("You promoted the opponent's pawn to a knight")
    match.play("pass save pass pass save play:1")
    expect(fox.help).to_contain_text("No drop, no capture")

    choose_in_menu(page, "The rules in full")
    expect(page.locator("#cards")).to_contain_text("Move a piece once more without capturing.")
    expect(page.locator(".rules-prices tr", has_text="Rook").locator("td").first).to_have_text("4")
    assert_accessible(page)
