"""Tests what the table tells a player who has never seen the game."""

import re

from playwright.sync_api import expect

from tests.browser.table.fixtures import MIDDLE_GAME, arrange, catch_up, sit
from tests.support.diagrams import position

COUNT_TONES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.tones++; return start.call(this, when); };
"""


def test_targets_the_traitor_s_squares_and_the_whole_last_turn_are_marked(server, open_page):
    match = server.match(MIDDLE_GAME | {"turn": "black"})
    match.play("P@h7 save play:2 c6a5 a5c4")
    fox = sit(open_page, match, "white")
    assert fox.marked("last") == ["a5", "c4", "c6", "h7"]
    assert fox.marked("threat") == ["d4", "d5", "e4", "e5"]
    fox.press(fox.square("e4"))
    assert (fox.marked("target"), fox.marked("capture")) == (["e5"], ["d5"])
    expect(fox.square("d5")).to_have_accessible_name("d5, Pawn (Black), capture here, next to the traitor")


def test_a_move_that_is_not_legal_is_answered_with_the_reason(server, open_page):
    fox = sit(open_page, server.match(MIDDLE_GAME), "white", locale="de-DE")
    fox.drag(fox.page.locator('[data-reserve="B"]'), fox.square("h4"))
    expect(fox.help).to_have_text("Läufer: darf nur auf Reihe 1 oder 2 eingesetzt werden.")
    expect(fox.piece("h4")).to_have_count(0)
    fox.do("B@h2")
    expect(fox.page.locator(".log")).to_contain_text("Du setzt einen Läufer auf h2 ein")


def test_the_shop_and_the_cards_say_what_they_would_do(server, open_page):
    match = server.match(position(white={"money": 5, "captured": "NNNN", "hand": [2, 7, 9]}))
    fox = sit(open_page, match, "white", "touch")
    fox.do("pass")
    expect(fox.control("buy:Q")).to_contain_text("3 short")
    expect(fox.control("buy:N")).to_contain_text("sold out")
    expect(fox.control("buy:R")).to_contain_text("4 left")
    fox.control("buy:Q").tap(force=True)
    expect(fox.help).to_have_text("Queen: It costs 8, and you have 5.")

    arrange(match, fox, white={"money": 18, "hand": [2, 5, 9]})
    fox.do("pass")
    expect(fox.control("save")).to_have_text("Save +1")
    expect(fox.help).to_contain_text("would lose 2")
    fox.do("save")
    fox.press(fox.page.locator('[data-card="5"]'))
    expect(fox.status).to_contain_text("your traitor, worth 2")
    fox.press(fox.page.locator('[data-card="2"]'))
    expect(fox.status).to_contain_text("does nothing now")
    expect(fox.control("play:2")).to_have_text("Play anyway")
    fox.press(fox.control("faces"))
    expect(fox.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(6)


def test_neither_the_saving_nor_the_roll_is_lost_by_accident(server, open_page):
    match = server.match(position())
    fox = sit(open_page, match, "white")
    fox.do("pass")
    for question, go_on in (("Skip without saving?", "save"), ("End your turn without a roll?", "roll")):
        version = match.view()["version"]
        fox.press(fox.control("skip"))
        expect(fox.status).to_have_text(question)
        fox.press(fox.control("back"))
        assert match.view()["version"] == version
        fox.do(go_on)


def test_an_endangered_king_is_marked_unless_the_player_switches_that_off(server, open_page):
    match = server.match(position({"e3": "K", "e8": "k"}))
    fox = sit(open_page, match, "white")
    assert fox.marked("danger") == []
    fox.do("e3e4")
    assert fox.marked("danger") == ["e4"]
    expect(fox.page.locator(".king-alarm")).to_have_text("Your king can be captured!")
    fox.change_setting("kingWarning")
    fox.page.reload()
    fox.asked("trade")
    assert fox.marked("danger") == []


def test_the_promotion_chooser_cannot_be_dismissed(server, open_page):
    fox = sit(open_page, server.match(position({"e1": "K", "e8": "k", "a7": "P"})), "white")
    fox.do("a7a8")
    fox.page.keyboard.press("Escape")
    fox.square("g4").click(force=True)
    expect(fox.page.locator(".promotion button")).to_have_count(5)
    fox.do("promote:Q")
    expect(fox.piece("a8")).to_have_attribute("data-piece", "Q")


def test_a_sudden_decision_is_shown_in_the_tab_and_told_in_order(server, open_page):
    match = server.match(position(white={"hand": [1]}, black={"money": 3}, turn="black"), chance="die:5")
    fox = sit(open_page, match, "white", reduced_motion="no-preference")
    page = fox.page
    expect(page).to_have_title(re.compile("^Owl is to move"))
    expect(page.locator("#favicon")).to_have_attribute("href", re.compile(r"favicon\.svg$"))
    match.play("e8d8 buy:N roll")
    expect(page).to_have_title(re.compile("^Your turn! · You must discard a card"))
    expect(page.locator("#favicon")).to_have_attribute("href", re.compile(r"favicon-turn\.svg$"))
    told = [
        "Owl moved a king from e8 to d8",
        "Owl bought a knight for 3",
        "Owl rolled 5: their opponent discards",
    ]
    expect(page.get_by_role("log").locator("p")).to_have_text(told)
    expect(page.locator(".log .recent:visible")).to_contain_text(told)
    expect(page.locator(".recap li:visible")).to_have_count(0)
    expect(page.locator('[aria-live="polite"]').filter(has=page.locator(".status"))).to_contain_text(
        "discard a card"
    )
    expect(fox.help).to_have_text("Your opponent rolled a 5, which costs you a card.")


def test_sounds_can_be_muted(server, open_page):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", before_load=lambda page: page.add_init_script(COUNT_TONES))
    fox.do("e1e2", "save")
    fox.page.wait_for_function("() => tones > 0")
    fox.press(fox.control("sound"))
    heard = fox.page.evaluate("tones")
    match.play("play:7 e8d8")
    catch_up(match, fox)
    assert fox.page.evaluate("tones") == heard
