"""A slow, lost or restarted line loses nothing and repeats nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.answers import unanswered
from tests.browser.support import SERVER_GONE
from tests.browser.table.fixtures import MIDDLE_GAME, Line, kinds_of, share_device, sit
from tests.support.matches import ok
from tests.support.servers import wait_until


@pytest.fixture
def line():
    return Line()


def answered(player):
    expect(player.page.locator('.table[data-line="online"]:not([data-pending])')).to_be_visible()


def test_a_move_shows_at_once_and_goes_back_with_the_reason_if_refused(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", before_load=line.install)
    line.swallow_received = lambda frame: frame["type"] == "diff"
    match.play("e1e2")
    line.hold_actions()
    fox.press(fox.square("c3"))
    drawn_in_the_same_task = """(square) => {
      square.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      return document.querySelector('.board [data-at="d5"]').dataset.piece;
    }"""
    assert fox.square("d5").evaluate(drawn_in_the_same_task) == "N"
    line.swallow_sent = lambda frame: False
    expect(fox.piece("c3")).to_have_attribute("data-piece", "N")
    expect(fox.piece("d5")).to_have_attribute("data-piece", "p")
    expect(fox.page.locator(".help.notable")).to_be_visible()


def test_silent_loss_is_shown_and_an_action_made_meanwhile_counts_once(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    match.play("pass")
    fox = sit(open_page, match, "white", before_load=line.install)
    line.cut()
    expect(fox.page.get_by_role("alert")).to_contain_text("No connection")
    fox.begin("buy:P")
    expect(fox.help).to_contain_text("will be sent")
    fox.begin("buy:N")
    fox.begin("save")
    expect(fox.help).to_contain_text("Not kept")
    expect(fox.seat("white").locator(".amount")).to_have_text("5")
    line.mend()
    answered(fox)
    expect(fox.page.get_by_role("alert")).to_be_empty()
    assert [event["piece"] for event in kinds_of(match, "buy")] == ["P", "N"]


@pytest.mark.parametrize("lost", ["the action", "its answer"])
def test_an_unanswered_action_survives_a_reload_and_counts_once(server, open_page, line, lost):
    match = server.match(MIDDLE_GAME)
    match.play("pass")
    fox = sit(open_page, match, "white", before_load=line.install)
    if lost == "the action":
        line.hold_actions()
    else:
        line.swallow_received = lambda frame: frame["type"] in ("diff", "ack")
    fox.begin("buy:N")
    fox.page.reload()
    expect(fox.connected().seat("white").locator(".amount")).to_have_text("6")
    line.mend()
    answered(fox)
    fox.do("buy:P")
    assert [event["piece"] for event in kinds_of(match, "buy")] == ["N", "P"]
    knights = [frame for frame in line.sent if frame.get("actions") == ["buy:N"]]
    assert len(knights) > 1
    assert all(frame == knights[0] for frame in knights)
    assert knights[0]["think_ms"] > 0


def test_an_action_made_while_still_connecting_is_sent(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", before_load=line.install)
    line.cut()
    fox.page.reload()
    fox.begin("c3d5")
    line.mend()
    fox.asked("trade")
    assert len(kinds_of(match, "move")) == 1


def test_the_menu_stays_open_when_a_shared_device_changes_seats(server, open_page, line):
    match = server.match()
    match.play("pass save pass")
    both = sit(open_page, match, "white", before_load=line.install)
    share_device(both, match)
    ok(match.post("white", "draw", answer="offer"))
    line.cut()
    both.page.reload()
    both.press(both.control("menu"))
    line.mend()
    # Only Black is shown White's offer.
    expect(both.control("accept")).to_be_visible()
    expect(both.control("menu")).to_have_attribute("aria-expanded", "true")


def test_purchases_made_faster_than_the_line_all_count(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    match.play("pass")
    fox = sit(open_page, match, "white", before_load=line.install)
    line.hold_actions()
    for action in ("buy:P", "buy:P", "buy:N"):
        fox.begin(action)
    line.mend()
    expect(fox.seat("white").locator(".amount")).to_have_text("4")
    answered(fox)
    assert [event["piece"] for event in kinds_of(match, "buy")] == ["P", "P", "N"]


def test_purchases_that_wait_behind_a_refused_one_are_dropped(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    match.play("pass")
    fox = sit(open_page, match, "white", before_load=line.install)
    line.cut()
    for action in ("buy:P", "buy:N"):
        fox.begin(action)
    match.play("buy:B")
    line.mend()
    answered(fox)
    fox.page.reload()
    fox.connected().do("buy:P")
    assert [event["piece"] for event in kinds_of(match, "buy")] == ["B", "P"]


@pytest.mark.quick
def test_a_tab_that_wakes_resumes_without_waiting_for_a_timer(server, open_page, line):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", before_load=line.install)
    line.cut()
    match.play("c3d5")
    # As on a sleeping phone, no timer fires any more, and the date moves on.
    fox.page.evaluate("""() => {
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      window.setTimeout = () => 0;
      const now = Date.now;
      Date.now = () => now() + 600_000;
    }""")
    line.mend()
    fox.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    fox.asked("trade")


def test_play_goes_on_after_the_server_is_killed(start_server, open_page, expected_errors):
    expected_errors.append(SERVER_GONE)
    server = start_server()
    match = server.match(clock={"initial": 300, "increment": 0})
    match.play("pass save pass pass save pass P@e2")
    fox = sit(open_page, match, "white")
    server.kill()
    expect(fox.page.get_by_role("alert")).to_contain_text("No connection")
    fox.begin("buy:N")
    server.start()
    answered(fox)
    expect(fox.page.locator('.log [data-type="buy"]')).to_have_count(1)
    expect(fox.page.locator('.log [data-type="drop"]')).to_have_count(1)
    expect(fox.seat("white").locator(".clock.running")).to_contain_text("4:")
    assert len(kinds_of(match, "buy")) == 1


def test_messages_are_shown_while_they_wait_and_keep_their_order(server, open_page, line):
    match, texts = server.match(MIDDLE_GAME), ["one", "two", "three", "four"]
    fox = sit(open_page, match, "white", before_load=line.install)
    line.cut()
    for text in texts:
        fox.page.locator(".chat input").fill(text)
        fox.page.keyboard.press("Enter")
    fox.page.reload()
    expect(fox.page.locator(".unsent li")).to_have_text([f"Fox {text}" for text in texts])
    expect(fox.page.locator(".chat")).to_contain_text("Not sent yet")
    line.mend()
    expect(fox.page.locator(".unsent li")).to_have_count(0)
    expect(fox.page.locator(".chat li")).to_have_count(len(texts))
    assert [event["text"] for event in kinds_of(match, "chat")] == texts


def test_a_resignation_shows_that_it_is_on_its_way_and_that_it_was_lost(server, open_page, expected_errors):
    expected_errors.append("ERR_FAILED")
    fox, held = sit(open_page, server.match(MIDDLE_GAME), "white"), []
    fox.page.route("**/resign", lambda route: held.append(route))
    fox.press(fox.control("resign"))
    with unanswered(fox.page):
        fox.confirm("Resign")
    expect(fox.help).to_contain_text("Your resignation is on its way")
    # Playwright runs route handlers only during one of its calls.
    wait_until(lambda: fox.page.title() and held)
    fox.page.route("**/resign", lambda route: route.abort())
    held[0].abort()
    expect(fox.page.get_by_role("dialog")).to_contain_text("Your resignation may not have arrived")
    fox.page.unroute("**/resign")
    fox.confirm("Try again")
    expect(fox.help).to_have_text("Resignation")


def test_a_flag_that_falls_on_a_waiting_move_is_explained(start_server, open_page, line):
    server = start_server()
    match = server.match(MIDDLE_GAME, clock={"initial": 600, "increment": 0})
    fox = sit(open_page, match, "white", before_load=line.install)
    line.hold_actions()
    fox.begin("c3d5")
    server.advance(602)
    expect(fox.status).to_have_text("Owl wins")
    line.mend()
    expect(fox.help).to_contain_text("Out of time. Your last action reached the server after the time")
