"""Tests that the table keeps queued actions, shows the true time, and withdraws outdated questions."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import open_as
from tests.browser.table.driver import Player as AtTable
from tests.browser.table.fixtures import MIDDLE_GAME, Line, kinds_of, sit
from tests.support.diagrams import position
from tests.support.matches import ok
from tests.support.players import Player
from tests.support.tournaments import Tournament


def test_a_roll_after_a_purchase_is_kept_whole_over_a_lost_line_and_a_reload(server, open_page):
    match, line = server.match(MIDDLE_GAME, chance="die:3"), Line()
    match.play("pass")
    fox = sit(open_page, match, "white", before_load=line.install)
    fox.do("buy:P")
    line.cut()
    expect(fox.page.get_by_role("alert")).to_contain_text("No connection")
    fox.begin("roll")
    expect(fox.help).to_contain_text("will be sent")
    fox.page.reload()
    line.mend()
    expect(fox.page.locator('.log [data-type="roll"]')).to_have_count(1)
    assert len(kinds_of(match, "roll")) == 1 and match.view()["actor"] == "black"


def test_undo_my_move_goes_all_the_way_back_in_one_request(server, open_page):
    match, line = server.match(position({"e1": "K", "e8": "k", "a2": "r"}, white={"money": 9})), Line()
    start = match.view("white")["position"]
    fox = sit(open_page, match, "white", before_load=line.install)
    fox.do("e1e2", "buy:P", "buy:P")
    fox.begin("roll")
    line.cut()
    fox.press(fox.control("rewind"))
    fox.page.reload()
    line.mend()
    fox.connected().asked("move")
    assert match.view("white")["position"] == start
    assert {frame["steps"] for frame in line.sent if frame["type"] == "undo"} == {3}


def test_the_running_clock_is_right_before_the_socket_is_there(start_server, open_page):
    server, line = start_server(), Line()
    match = server.match(MIDDLE_GAME, clock={"initial": 300, "increment": 0})
    fox = sit(open_page, match, "white", before_load=line.install)
    server.advance(124)
    line.cut()
    fox.page.reload()
    expect(fox.table).not_to_have_attribute("data-line", "online")
    assert fox.seat("white").locator(".clock").inner_text().startswith("2:")


def test_a_forfeit_countdown_is_right_before_the_socket_is_there(server, open_page):
    cup, line = Tournament(server, 2), Line()
    match = cup.match(cup.organise("start").round(1)[0], seat=())
    page = open_as(open_page, cup.players[0])
    line.install(page)
    line.cut()
    page.goto(match.url)
    assert page.get_by_role("timer").inner_text()[:2] in ("1:", "2:")


@pytest.mark.parametrize("way", ["resign", "abort", "accept-draw"])
def test_a_question_closes_when_the_game_has_moved_past_it(server, open_page, way):
    match = server.match()
    match.play("pass " * (5 if way == "abort" else 6))
    if way == "accept-draw":
        ok(match.post("black", "draw", answer="offer"))
    fox = sit(open_page, match, "white")
    fox.press(fox.control(way))
    expect(fox.page.get_by_role("dialog")).to_be_visible()
    if way == "abort":
        match.play("pass")
    else:
        ok(
            match.post("black", "resign")
            if way == "resign"
            else match.post("black", "draw", answer="decline")
        )
    expect(fox.page.get_by_role("dialog")).to_have_count(0)
    assert match.view().get("result", {}).get("winner") == ("white" if way == "resign" else None)


def test_a_look_back_at_a_shared_device_shows_no_hand_though_the_cookie_has_a_seat(server, open_page):
    """Release 1.1.0 stored such a seat for a player who had opened their opponent's link."""
    fox, match = Player.create(server), server.match()
    ok(fox.post("/api/me/seats", game=match.id, token=match.tokens["white"]))
    match.play("pass pass draw")
    match.play("pass " * 3 * (match.view()["actor"] == "white"))
    page = open_as(open_page, fox, f"{server.url}/rules")
    seat = {"id": match.id, "color": "black", "token": match.tokens["black"], "own": "white"}
    seat["otherToken"] = match.tokens["white"]
    page.evaluate("seat => localStorage[`gamble-chess:seat:${seat.id}`] = JSON.stringify(seat)", seat)
    page.goto(match.url)
    owl = AtTable(page).connected()
    owl.press(owl.control("uncover"))
    for way in ("show-again", "look-back"):
        with page.expect_response("**/history*") as history:
            owl.press(owl.control(way))
        assert "hand" not in history.value.json()["view"]["position"]["white"]
        expect(owl.table).to_have_attribute("data-past", "")
        assert page.locator("[data-card], [data-held]").count() == 0
        page.keyboard.press("Escape")
