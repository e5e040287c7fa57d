"""Tests every kind of decision, by mouse, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.driver import centre
from tests.browser.table.fixtures import MIDDLE_GAME, arrange, catch_up, sit

KINGS = {"e1": "K", "e8": "k"}
TO_GAMBLE = "pass save"

# Each scene holds a position, the scripted rolls and draws, the actions played over the API first, the
# player's actions at the table, and what the log must then say.
SCENES = [
    (
        {"white": {"reserve": "PN", "money": 9}},
        "die:3",
        "",
        "N@f3 buy:P flip pass roll",
        "You rolled 3: +3 money",
    ),
    ({"board": KINGS | {"e2": "p"}}, "card:6", "", "e1e2 save draw", "You drew card 6"),
    ({}, "", "", "pass pass pass", "You neither rolled nor used a card"),
    ({"traitor": ("d4", "white", 1)}, "", "", "Td5", "You moved the traitor from d4 to d5"),
    ({"board": KINGS | {"e5": "r"}, "traitor": ("d4", "white", 1)}, "", "", "Txe5", "captured a rook on e5"),
    ({"board": KINGS | {"a7": "P"}}, "", "", "a7a8 promote:K", "You promoted to a king on a8"),
    ({}, "die:1", f"{TO_GAMBLE} roll", "e1d1", "You moved a king from e1 to d1"),
    ({}, "die:2 card:4 card:9", f"{TO_GAMBLE} roll", "discard:9", "You discarded card 9"),
    ({}, "die:5 card:2", f"{TO_GAMBLE} roll", "draw", "You drew card 2"),
    ({"board": KINGS | {"b1": "N"}, "white": {"hand": [2]}}, "", TO_GAMBLE, "play:2 b1c3 pass", "You passed"),
    (
        {"white": {"hand": [3], "reserve": "P"}},
        "",
        f"{TO_GAMBLE} play:3",
        "P@h2 h2h3",
        "a pawn from h2 to h3",
    ),
    ({"white": {"hand": [4], "reserve": "RB"}}, "", f"{TO_GAMBLE} play:4", "R@a1 B@c2", "a bishop on c2"),
    ({"white": {"hand": [6]}}, "", f"{TO_GAMBLE} play:6", "take:P", "You got 3 pawns for free"),
    ({"white": {"hand": [10]}}, "", f"{TO_GAMBLE} play:10", "e8d8", "You shifted a king from e8 to d8"),
    (
        {"board": KINGS | {"a1": "R", "c2": "P"}, "black": {"hand": [8]}, "turn": "black"},
        "",
        f"{TO_GAMBLE} play:8",
        "withdraw:c2",
        "You took a pawn back from c2",
    ),
    (
        {"white": {"hand": [1, 7]}, "turn": "black"},
        "die:5",
        f"{TO_GAMBLE} roll",
        "discard:7",
        "discarded card 7",
    ),
    (
        {"board": KINGS | {"h7": "P"}, "black": {"hand": [10]}, "turn": "black"},
        "",
        f"{TO_GAMBLE} play:10 h7h8",
        "promote:N",
        "You promoted to a knight on h8",
    ),
]


@pytest.mark.parametrize("hands", ["mouse", "touch", "keyboard"])
def test_every_kind_of_decision(server, open_page, hands):
    match = server.match()
    fox = sit(open_page, match, "white", hands)
    decided = set()
    for details, chance, lead_in, actions, logged in SCENES:
        arrange(match, fox, chance=chance, **details)
        match.play(lead_in)
        catch_up(match, fox)
        for action in actions.split():
            decided.add(match.view()["decision"])
            fox.do(action)
        expect(fox.page.locator(".log")).to_contain_text(logged)
    assert decided == {
        *("move", "trade", "gamble", "extra_move", "drop", "knight_move", "pawn_move"),
        *("shift", "take", "withdraw", "discard", "bonus_card", "promote"),
    }


@pytest.mark.parametrize("hands", ["mouse", "touch"])
def test_moves_drops_and_the_traitor_can_be_dragged(server, open_page, hands):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", hands)
    page = fox.page
    traitor = page.locator("[data-traitor]")
    drags = [
        (fox.square("c3"), fox.square("d5"), "captured a pawn on d5 with a knight"),
        (page.locator('[data-reserve="N"]'), fox.square("g3"), "dropped a knight on g3"),
        (traitor, fox.square("d5"), "captured a pawn on d5 with the traitor"),
        (traitor, page.locator('[data-point="c4"]'), "moved the traitor from d4 to c4"),
    ]
    for origin, target, logged in drags:
        if "c4" in logged:
            fox.press(traitor)
        fox.drag(origin, target)
        expect(page.locator(".log")).to_contain_text(logged)
        fox.press(fox.control("undo"))
        fox.asked("move")
        expect(page.locator(".log")).not_to_contain_text(logged)


def test_the_dragged_piece_stays_under_the_pointer_when_the_page_scrolls_or_turns(server, open_page):
    fox = sit(open_page, server.match(MIDDLE_GAME), "white", viewport={"width": 400, "height": 660})
    page = fox.page
    x, y = centre(fox.square("c3"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y - 20)
    under_pointer = """([x, y]) => {
      const box = document.querySelector(".dragged").getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 1.5;
    }"""
    board_was = page.locator(".board-area").bounding_box()
    page.evaluate("scrollTo(0, 0)")
    assert page.locator(".board-area").bounding_box() != board_was
    page.wait_for_function(under_pointer, arg=[x + 20, y - 20])
    page.set_viewport_size({"width": 660, "height": 400})
    page.wait_for_function(under_pointer, arg=[x + 20, y - 20])
    page.mouse.move(*centre(fox.square("b5")))
    page.mouse.up()
    expect(page.locator(".log")).to_contain_text("from c3 to b5")


@pytest.mark.quick
def test_the_keyboard_is_led_from_one_decision_to_the_next(server, open_page):
    fox = sit(open_page, server.match(MIDDLE_GAME, chance="die:4"), "white", "keyboard")
    keys, focused = fox.page.keyboard, fox.page.locator(":focus")
    fox.square("e1").focus()
    keys.type("c3")
    expect(focused).to_have_accessible_name("c3, Knight (White)")
    keys.press("Enter")
    keys.press("Escape")
    assert fox.marked("selected") == []
    keys.type("t ")
    keys.press("ArrowUp")
    expect(focused).to_have_accessible_name("Move the traitor to the point d5")
    keys.press("Enter")
    expect(fox.control("roll")).to_be_focused()
    keys.press("Shift+Tab")
    keys.down("Enter")
    expect(fox.control("roll")).to_be_focused()
    keys.down("Enter")
    keys.up("Enter")
    expect(fox.page.locator('.table[data-decision="gamble"]:not([data-pending])')).to_be_visible()
    keys.press("Enter")
    fox.asked("drop")
    expect(fox.page.locator(".board-controls :focus")).to_be_visible()
