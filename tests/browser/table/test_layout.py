"""The table fits each screen, stands still between steps, and passes axe."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import DEVICES, assert_accessible, assert_fits_width
from tests.browser.table.fixtures import MIDDLE_GAME, catch_up, sit

CLOCK = {"initial": 600, "increment": 5}
# These actions cover the board, the shop, the cards, a discard, the wait and an out-of-turn decision.
ACTIONS = "c3d5 buy:N pass play:7 pass save play:8 withdraw:d5 pass save roll discard:4 pass save roll"
CHANCE = "die:2 card:4 card:6 die:5"

BOXES = """() => [".board-area", ".seat.top", ".seat.bottom", ".steps", ".prompt", ".answers", ".panels"]
  .map((selector) => JSON.stringify(document.querySelector(selector).getBoundingClientRect()))"""

FAULTS = """() => {
  const shown = (query) => [...document.querySelectorAll(query)].filter((node) => node.checkVisibility());
  const outside = shown(".board-area, .seat, .prompt, .console button").filter((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
  });
  const cut = shown(".status, .prompt, .answers, .answers .button, .steps button, .tile, .card-print")
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 2);
  const small = shown(".console button").filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44);
  return Object.entries({ outside, cut, small })
    .flatMap(([fault, nodes]) => nodes.map((node) => `${fault}: ${node.className} ${node.textContent}`));
}"""


# German has the longer words.
@pytest.mark.parametrize(
    ("device", "locale"), [*((device, "de-DE") for device in DEVICES), ("phone", "en-US")]
)
def test_every_step_fits_the_screen_and_moves_nothing(server, open_page, device, locale):
    match = server.match(MIDDLE_GAME, chance=CHANCE, clock=CLOCK)
    fox = sit(open_page, match, "white", device=device, locale=locale)
    page = fox.page
    boxes, faults = page.evaluate(BOXES), set()
    for action in ACTIONS.split():
        match.play(action)
        catch_up(match, fox)
        faults.update(page.evaluate(FAULTS))
        assert page.evaluate(BOXES) == boxes, action
    assert not faults
    assert_fits_width(page)
    if device in ("desktop", "phone"):
        assert page.evaluate("document.documentElement.scrollHeight") == page.viewport_size["height"]


@pytest.mark.parametrize(
    ("device", "theme"), [("desktop", "light"), ("desktop", "dark"), ("phone", "light"), ("phone", "dark")]
)
def test_axe_finds_no_violation(server, open_page, device, theme):
    match = server.match(MIDDLE_GAME, clock=CLOCK)
    match.post("black", "chat", id="hello", text="Hello")
    match.play("c3d5")
    match.post("black", "draw", answer="offer")
    fox = sit(open_page, match, "white", device=device, theme=theme)
    assert_accessible(fox.page)
    fox.do("save")
    fox.press(fox.page.locator('[data-card="7"]'))
    assert_accessible(fox.page)
    if device == "phone":
        fox.press(fox.control("talk"))
        assert_accessible(fox.page)
        fox.page.keyboard.press("Escape")
        fox.press(fox.control("menu"))
    fox.press(fox.control("discards"))
    expect(fox.page.locator(".card-spread li")).to_have_count(10)
    assert_accessible(fox.page)


def test_turning_the_phone_keeps_the_whole_table_in_view(server, open_page):
    upright, sideways = {"width": 412, "height": 839}, {"width": 863, "height": 360}
    fox = sit(open_page, server.match(MIDDLE_GAME, clock=CLOCK), "white", "touch", viewport=upright)
    for size in (sideways, upright, sideways):
        fox.page.set_viewport_size(size)
        for part in (".board-area", ".seat.top", ".seat.bottom", ".answers"):
            expect(fox.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_offering_a_rematch_keeps_the_buttons_in_their_row(server, open_page):
    match = server.match()
    fox = sit(open_page, match, "white", "touch", locale="de-DE")
    match.post("black", "resign")
    expect(fox.control("rematch")).to_be_visible()
    row = fox.page.locator(".answers").bounding_box()
    fox.press(fox.control("rematch"))
    expect(fox.control("rematch")).to_have_text("Angeboten")
    assert fox.page.locator(".answers").bounding_box() == row
