"""Tests the single keys that save, roll, draw, buy and play."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_accessible
from tests.browser.table.fixtures import MIDDLE_GAME, Line, arrange, sit


def sent_by(player, line, keys):
    line.sent.clear()
    for key in keys.split():
        player.page.keyboard.press(key)
        # The table takes no further action until the server has answered this one.
        player.find(".table:not([data-pending])").wait_for()
    return [frame.get("actions", frame["type"]) for frame in line.sent if frame["type"] in ("action", "undo")]


@pytest.mark.parametrize(("locale", "knight"), [("en", "Shift+N"), ("de", "Shift+S")])
def test_each_action_of_the_second_and_third_step_has_a_key(server, open_page, locale, knight):
    match, line = server.match(), Line()
    fox = sit(open_page, match, "white", locale=locale, before_load=line.install)
    for keys, expected in (
        ("r", [["save", "roll"]]),
        ("n", [["save", "draw"]]),
        (f"s u {knight} Shift+F r", [["save"], "undo", ["buy:N"], ["flip"], ["pass", "roll"]]),
        ("k k", [["save", "play:7"]]),
        # The board's own keys, and a card that is not there, do nothing.
        ("a b d f t 1 m", []),
    ):
        arrange(match, fox, white={"money": 9, "hand": [2, 7]}, chance="card:1" if keys == "n" else "die:3")
        fox.do("e1e2")
        assert sent_by(fox, line, keys) == expected


def test_keys_are_listed_and_do_nothing_in_a_message_a_dialog_or_when_switched_off(server, open_page):
    match, line = server.match(MIDDLE_GAME), Line()
    fox = sit(open_page, match, "white", before_load=line.install)
    fox.do("c3d5")
    assert sent_by(fox, line, "? r") == []
    expect(fox.page.get_by_role("dialog").locator("dd")).to_contain_text(["Roll", "Save", "Buy: Queen"])
    assert_accessible(fox.page)
    fox.page.keyboard.press("Escape")
    fox.page.locator("[name=message]").focus()
    assert sent_by(fox, line, "r s") == []
    fox.change_setting("keys")
    assert sent_by(fox, line, "r s") == []
    assert match.view()["decision"] == "trade"
