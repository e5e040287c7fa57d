"""Checks on every screen, at every size, that no text is cut off or overlaps and nothing hides the game."""

import pytest
from playwright.sync_api import expect

from app.study.teaching.tutorial import LESSONS
from app.words import WORDS
from tests.browser.table.fixtures import MIDDLE_GAME, catch_up, sit
from tests.browser.teaching.test_learn import ACTIONS, await_lesson, resume_after
from tests.browser.text_fit import SIZES, ZOOMED, assert_text_fits, set_font_size, text_faults
from tests.support.matches import Match, ok

NAMES = ("Maximiliane Wolkenstein-Hohenberg Mayer1", "W" * 40)
CLOCK = {"initial": 10_800, "increment": 5}
LANGUAGES = ["de", "en"]
CROWDED = MIDDLE_GAME | {
    "white": MIDDLE_GAME["white"] | {"money": 1, "reserve": {"P": 2, "N": 1, "B": 1, "R": 1, "Q": 1, "K": 1}},
    "black": MIDDLE_GAME["black"] | {"hand": []},
}

# This script lists the parts that are outside the window or covered.
# It compares boxes, because a modal dialog makes the rest of the page inert.
HIDDEN_PARTS = """() => {
  const covers = [...document.querySelectorAll("dialog[open], .toast, .sheet")];
  // The menu takes the prompt's place, so that all its entries fit.
  const prompt = document.querySelector("[data-open=menu]") ? "" : ".prompt, ";
  const parts = [...document.querySelectorAll(`${prompt}.board-area, .clock:not([hidden]), .funds`)];
  return parts.flatMap((part) => {
    const box = part.getBoundingClientRect();
    const outside = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -1;
    const covered = covers.map((cover) => cover.getBoundingClientRect()).some((cover) =>
      cover.left < box.right && cover.right > box.left && cover.top < box.bottom && cover.bottom > box.top);
    return outside || covered ? [`${part.className} is ${outside ? "outside the window" : "covered"}`] : [];
  });
}"""


def assert_table_fits(page, sizes=SIZES):
    """Below 568 px of height the table may scroll a little, so only its text is checked there."""
    assert_text_fits(
        page,
        sizes,
        also=lambda page: page.evaluate(HIDDEN_PARTS) if max(page.viewport_size.values()) >= 568 else [],
    )


def named_match(server, **settings):
    match = Match.invite(server, name=NAMES[0], clock=CLOCK, **settings)
    match.join(name=NAMES[1])
    return match


def test_the_check_finds_each_kind_of_fault(server, open_page):
    page = open_page(server.url, device="phone")
    spoil = "([selector, style]) => { document.querySelector(selector).style.cssText = style; }"
    for selector, style, fault in (
        ("h1", "height: 20px; overflow: hidden", "cut off"),
        ("h1", "height: 10px", "overlaps"),
        ("[value=friend]", "max-width: 60px; white-space: nowrap", "cut off"),
        (".site-footer", "translate: -200px 0", "outside the window"),
    ):
        assert text_faults(page) == []
        page.evaluate(spoil, [selector, style])
        assert any(fault in found for found in text_faults(page)), style
        page.evaluate(spoil, [selector, ""])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_running_game(server, open_page, language):
    match = named_match(server)
    match.arrange(CROWDED)
    match.script("die:5 card:4 die:4")
    fox = sit(open_page, match, "white", locale=language)
    page = fox.page
    # The steps show the shop, the cards, a hand of four, the wait, and a king in danger after a long turn.
    for actions in ("c3d5", "save", "roll draw", "discard:3", "g5d2 buy:P buy:P pass roll R@h8"):
        match.play(actions)
        catch_up(match, fox)
        assert_table_fits(page)
    ok(match.post("black", "draw", answer="offer"))
    ok(match.post("black", "chat", id="long", text="Donaudampfschifffahrt" * 9))
    expect(fox.control("accept")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})
    # A sheet closes when the window becomes wide enough for the column.
    narrow = [size for size in SIZES if size[0] < 1040]
    for sheet in ("discards", "talk", "menu"):
        fox.press(fox.control(sheet))
        expect(fox.control(sheet)).to_have_attribute("aria-expanded", "true")
        assert_table_fits(page, narrow)
    fox.press(fox.control("resign"))
    assert_table_fits(page)
    fox.confirm(WORDS[language]["table.resign"])
    expect(fox.control("rematch")).to_be_visible()
    ok(match.post("black", "rematch", answer="offer"))
    expect(fox.control("accept")).to_be_visible()
    assert_table_fits(page)


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (802, 293)])
def test_a_low_screen_keeps_the_capture_the_clocks_the_cards_effects_and_the_menu(server, open_page, size):
    match = server.match(MIDDLE_GAME, clock=CLOCK, chance="die:3 die:4 die:5")
    match.play("pass save roll d5e4 buy:P buy:N roll R@h8")
    fox = sit(open_page, match, "white", "touch", viewport={"width": size[0], "height": size[1]})
    page = fox.page
    capture = page.locator(".recap [data-captured]")
    assert capture.evaluate("line => getComputedStyle(line).fontSize") == "14px"
    for part in (capture, *page.locator(".recap li:visible, .clock, .funds, .board-area").all()):
        expect(part).to_be_in_viewport(ratio=0.95)

    fox.press(fox.control("menu"))
    entries = page.locator(".menu .entries .button:visible")
    assert entries.last.get_attribute("data-action") == "resign"
    for entry in entries.all():
        expect(entry).to_be_in_viewport(ratio=0.95)

    match.play("pass save pass pass save roll")
    fox.asked("discard")
    for effect in page.locator(".hand .card-effect").all():
        expect(effect).to_be_in_viewport(ratio=0.95)
        assert effect.bounding_box()["width"] > 40


def test_a_new_game_begins_with_a_tip_for_each_player(server, open_page):
    match = server.match()
    for color in ("white", "black"):
        page = sit(open_page, match, color).page
        expect(page.locator(".prompt")).to_contain_text(WORDS["en"]["table.first_move"])
        match.play("pass save pass")


def test_zoom_large_fonts_and_forced_colours(server, open_page):
    match = named_match(server)
    match.arrange(CROWDED)
    match.play("pass save pass pass save pass pass")
    fox = sit(open_page, match, "white", locale="de")
    page = fox.page
    usual = fox.status.evaluate("node => parseFloat(getComputedStyle(node).fontSize)")
    for pixels in (24, 32):
        set_font_size(page, pixels)
        assert_table_fits(page)
        assert fox.status.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") > usual
        assert page.locator(".seat.bottom .name").bounding_box()["width"] > 60
    set_font_size(page, 16)

    page.emulate_media(forced_colors="active")
    for one, another in (
        (".seat.top .side", ".seat.bottom .side"),
        (".clock.running", ".clock:not(.running)"),
        ('[data-step="trade"]', '[data-step="gamble"]'),
    ):
        colours = (
            page.locator(each).evaluate("n => getComputedStyle(n).backgroundColor") for each in (one, another)
        )
        assert len(set(colours)) == 2, one

    page.set_viewport_size({"width": ZOOMED[0], "height": ZOOMED[1]})
    assert text_faults(page) == []
    assert page.locator(".board-area").bounding_box()["width"] >= 220
    fox.do("save")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_spectator_and_the_replay(server, open_page, language):
    match = Match.invite(server, name=NAMES[0], clock=CLOCK)
    match.script("card:4 card:9 die:6 die:3")
    match.join(name=NAMES[1])
    match.play("P@e2 save pass e8e7 save play:9")
    page = sit(open_page, match, None, locale=language).page
    assert_table_fits(page)
    ok(match.post("black", "resign"))
    page.goto(f"{match.url}#at=6")
    page.reload()
    expect(page.locator(".replay")).to_have_attribute("data-moment", "6")
    card_s_effect = WORDS[language]["card.9.effect"].removesuffix(".")
    expect(page.locator(".replay-caption")).to_contain_text(f"{card_s_effect} · ")

    def low_chart(page):
        height = page.locator(".chart:visible").bounding_box()["height"]
        return [f"the chart is {height} px high"] if height < 60 else []

    assert_text_fits(page, also=low_chart)
    assert page.locator(".prompt").evaluate("box => box.scrollHeight <= box.clientHeight")
    page.locator("[data-replay=review]").click()
    expect(page.locator(".review-chance")).to_be_visible(timeout=120_000)
    assert_text_fits(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guided_game(server, open_page, language):
    page = open_page(f"{server.url}/learn", locale=language)
    await_lesson(page, LESSONS[0].name)
    for done, lesson in ((len(ACTIONS) - 2, "discard"), (len(ACTIONS), "done")):
        resume_after(page, ACTIONS[:done])
        await_lesson(page, lesson)
        assert_text_fits(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_around_a_game(server, open_page, language):
    invitation = Match.invite(server, name=NAMES[0], clock=CLOCK)
    page = open_page(locale=language)
    for path in ("/", "/?play", "/me", "/rules", "/rules/summary", "/replay", f"/g/{invitation.id}"):
        page.goto(server.url + path, wait_until="networkidle")
        assert_text_fits(page, [*SIZES, ZOOMED])
        set_font_size(page, 32)
        assert_text_fits(page, [(390, 844), (1440, 900)])
        set_font_size(page, 16)
    page.set_viewport_size({"width": 375, "height": 553})
    expect(page.get_by_role("button", name=WORDS[language]["invitation.join"])).to_be_in_viewport(ratio=1)
