"""A press that was meant for something else does nothing, and one that was aimed is never delayed."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.driver import centre
from tests.browser.table.fixtures import MIDDLE_GAME, Line, arrange, share_device, sit


def let_pass(player, milliseconds):
    """Advances the page's stopped time, after its next frame is drawn."""
    player.page.evaluate("ms => new Promise(requestAnimationFrame).then(() => { now += ms; })", milliseconds)


def press_at(player, x, y):
    if player.hands == "keyboard":
        player.page.keyboard.press("Enter")
    elif player.hands == "touch":
        player.page.touchscreen.tap(x, y)
    else:
        player.page.mouse.click(x, y)


def actions_sent(player, line):
    expect(player.table).not_to_have_attribute("data-pending", "")
    return [action for frame in line.sent for action in frame.get("actions", ())]


@pytest.mark.parametrize("hands", ["mouse", "touch", "keyboard"])
def test_a_second_press_does_not_answer_the_next_decision(server, open_page, hands):
    match, line = server.match(MIDDLE_GAME, chance="die:3"), Line()
    match.play("pass")
    fox = sit(open_page, match, "white", hands, before_load=line.install, stopped_time=True)
    let_pass(fox, 2000)
    x, y = centre(fox.control("save"))
    fox.do("save")
    let_pass(fox, 146)
    press_at(fox, x - 10, y)
    assert actions_sent(fox, line) == ["save"]
    let_pass(fox, 310)
    fox.do("roll")

    # The chooser opens under the finger that moves the pawn.
    arrange(match, fox, {"e1": "K", "e8": "k", "a7": "P"})
    let_pass(fox, 2000)
    x, y = centre(fox.square("a8"))
    fox.do("a7a8")
    let_pass(fox, 146)
    press_at(fox, x, y)
    assert actions_sent(fox, line) == ["save", "roll", "a7a8"]
    let_pass(fox, 310)
    fox.do("promote:Q")


@pytest.mark.parametrize("hands", ["mouse", "touch"])
def test_aimed_presses_and_repeated_purchases_need_no_pause(server, open_page, hands):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", hands, stopped_time=True)
    fox.do("c3d5", "buy:P", "buy:P", "buy:N", "pass", "play:7")
    assert match.view()["actor"] == "black"


@pytest.mark.parametrize("hands", ["mouse", "touch"])
def test_a_press_meant_for_a_step_does_not_answer_a_draw_offer(server, open_page, hands):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", hands, stopped_time=True)
    let_pass(fox, 2000)
    match.post("black", "draw", answer="offer")
    expect(fox.control("accept")).to_be_visible()
    let_pass(fox, 200)
    for answer in ("accept", "decline"):
        press_at(fox, *centre(fox.control(answer)))
    expect(fox.page.get_by_role("dialog")).to_have_count(0)
    fox.do("c3d5")
    assert "draw_declined" not in [event["type"] for event in match.events()]


@pytest.mark.parametrize("hands", ["touch", "keyboard"])
def test_a_late_second_press_does_not_uncover_the_other_hand(server, open_page, hands):
    match = server.match(MIDDLE_GAME | {"white": MIDDLE_GAME["white"] | {"hand": [7]}})
    match.play("pass save")
    both = sit(open_page, match, "white", hands, stopped_time=True)
    share_device(both, match)
    let_pass(both, 2000)
    both.press(both.control("uncover"))
    let_pass(both, 2000)
    x, y = centre(both.control("draw"))
    both.do("draw")
    expect(both.status).to_have_text("Pass the device to Owl")
    for pause in (500, 700):
        let_pass(both, pause)
        press_at(both, x, y)
        assert both.page.locator(".card").count() == 0
    let_pass(both, 400)
    press_at(both, x, y)
    expect(both.page.locator(".card")).to_have_count(2)


def test_a_second_tap_neither_answers_a_dialog_nor_closes_it(server, open_page):
    fox = sit(open_page, server.match(MIDDLE_GAME), "white", stopped_time=True)
    let_pass(fox, 2000)
    x, y = centre(fox.control("resign"))
    for _ in range(2):
        press_at(fox, x, y)
        let_pass(fox, 150)
    fox.page.keyboard.press("Enter")
    fox.confirm("Resign")
    expect(fox.status).to_have_text("Owl wins")
