"""Tests clocks, endings, rematches, presence and chat, in two and three browsers."""

import re

from playwright.sync_api import expect

from app.api.limits import MAX_CHAT_LENGTH
from tests.browser.table.fixtures import MIDDLE_GAME, sit

A_YEAR_AHEAD = "const now = Date.now; Date.now = () => now() + 365 * 86_400_000;"


def test_clocks_follow_the_server_and_an_absent_opponent_loses(start_server, open_page):
    server = start_server()
    match = server.match(MIDDLE_GAME, clock={"initial": 3600, "increment": 0})
    match.play("pass save pass")
    owl = sit(open_page, match, "black")
    fox = sit(open_page, match, "white", before_load=lambda page: page.add_init_script(A_YEAR_AHEAD))
    running = fox.seat("black").locator(".clock.running")
    expect(running).to_have_text(re.compile(r"59:\d\d"))
    expect(running).not_to_have_text(running.inner_text())
    expect(fox.seat("black").get_by_role("img", name="online")).to_be_visible()

    owl.page.close()
    expect(fox.seat("black").get_by_role("img", name="not connected")).to_be_visible()
    expect(fox.help).to_contain_text("Owl is not connected")
    expect(fox.control("claim")).to_have_count(0)
    server.advance(121)
    fox.press(fox.control("claim"))
    expect(fox.page.get_by_role("dialog")).to_contain_text("Owl loses")
    fox.confirm("Claim the win")
    expect(fox.status).to_have_text("You win!")

    short = server.match(MIDDLE_GAME, clock={"initial": 100, "increment": 0})
    fox = sit(open_page, short, "white")
    server.advance(102)
    expect(fox.status).to_have_text("Owl wins")
    expect(fox.seat("white").locator(".clock")).to_have_text("0:00.0")


def test_a_game_can_be_aborted_until_both_have_had_a_turn(server, open_page):
    match = server.match(options={"unlimited_supply": True})
    owl = sit(open_page, match, "black", "touch")
    owl.press(owl.control("menu"))
    expect(owl.page.locator(".sheet")).to_contain_text("House rule")
    owl.press(owl.control("abort"))
    owl.confirm("Abort the game")
    expect(owl.status).to_have_text("No result")
    assert match.view()["result"] == {"reason": "aborted"}


def test_draw_offers_resignation_and_a_rematch_that_carries_everyone_over(server, open_page):
    match = server.match(MIDDLE_GAME)
    fox, owl = sit(open_page, match, "white"), sit(open_page, match, "black", "touch")
    watcher = sit(open_page, match, None)
    expect(fox.page.locator(".facts").first).to_contain_text("1 spectator")

    fox.press(fox.control("offer-draw"))
    expect(owl.page.locator(".offer")).to_contain_text("Fox offers a draw")
    assert owl.page.locator(".offer").bounding_box()["y"] >= owl.seat("black").bounding_box()["y"]
    owl.press(owl.control("decline"))
    expect(fox.page.locator(".log")).to_contain_text("Owl declined the draw")

    fox.press(fox.control("resign"))
    expect(fox.page.get_by_role("dialog")).to_contain_text("Resign this game?Owl wins.")
    fox.page.mouse.click(5, 5)
    expect(fox.page.get_by_role("dialog")).to_have_count(0)
    assert match.view()["status"] == "playing"
    fox.press(fox.control("resign"))
    fox.confirm("Resign")
    expect(watcher.status).to_have_text("Owl wins")

    fox.press(fox.control("rematch"))
    owl.press(owl.control("accept"))
    for each in (fox, owl, watcher):
        each.page.wait_for_url(lambda url: match.id not in url)
        expect(each.seat("white").locator(".name")).to_have_text("Owl")
        expect(each.seat("white").locator(".score")).to_have_text("Score 1")
    second = server.http.get(f"/api/games/{match.view()['rematch']['id']}").json()
    assert second["fairness"]["commitment"] == match.view()["rematch"]["commitment"]
    assert all(second["fairness"]["entropy"].values())

    owl.do("pass", "pass", "pass")
    fox.do("pass", "pass", "pass")
    fox.press(fox.control("offer-draw"))
    owl.press(owl.control("accept"))
    expect(owl.page.get_by_role("dialog")).to_contain_text("half a point each")
    assert server.http.get(f"/api/games/{second['id']}").json()["status"] == "playing"
    owl.confirm("Accept draw")
    expect(watcher.status).to_have_text("Draw")
    expect(watcher.seat("white").locator(".score")).to_have_text("Score 1.5")


def test_chat_stays_text_can_be_muted_and_is_closed_to_spectators(server, open_page):
    name, message = "<b>狐 {name}", "<img src=x> שלום $& 🎲"
    match = server.match(MIDDLE_GAME, name=name)
    fox, owl = sit(open_page, match, "white"), sit(open_page, match, "black", "touch")
    watcher = sit(open_page, match, None)
    field = fox.page.locator(".chat input")

    too_long = "x" * (MAX_CHAT_LENGTH + 1)
    field.fill(too_long)
    field.press("Enter")
    expect(fox.page.locator(".chat")).to_contain_text(f"A message can have {MAX_CHAT_LENGTH}")
    expect(field).to_have_value(too_long)
    field.fill(message)
    field.press("Enter")
    expect(watcher.page.locator(".chat li")).to_have_text([f"{name} {message}"])
    expect(watcher.page.locator(".chat input")).to_be_hidden()
    expect(watcher.status).to_have_text(f"{name} is to move")

    expect(owl.control("talk")).to_have_class(re.compile("unread"))
    owl.press(owl.control("talk"))
    expect(owl.page.locator(".chat li")).to_have_count(1)
    owl.press(owl.control("mute-chat"))
    expect(owl.page.locator(".chat li")).to_have_count(0)
    match.play("pass save pass")
    expect(owl.page.locator(".sheet")).to_be_hidden()
    owl.do("e8d8")


def test_a_slow_game_shows_days_and_no_absence_and_leads_to_the_seat_link(server, open_page):
    fox = sit(open_page, server.match(clock={"days": 3}), "white")
    fox.connected()
    expect(fox.seat("black").locator(".presence")).to_have_count(0)
    expect(fox.seat("white").locator(".clock")).to_have_text("3 d 0 h")
    fox.press(fox.control("seat-link"))
    expect(fox.page.locator("dialog.seat-link")).to_be_visible()


def test_a_game_that_is_left_warns_the_actor_and_lets_the_other_claim(start_server, open_page):
    server = start_server()
    match = server.match(MIDDLE_GAME)
    match.play("pass save pass pass save pass")
    server.advance(15 * 86_400)
    server.sweep()
    fox, owl = sit(open_page, match, "white"), sit(open_page, match, "black", "touch")
    expect(fox.help).to_have_text("Act within 7 days, or you can lose this game.")
    expect(owl.help).to_contain_text("In 7 days you can claim the win.")
    server.advance(7 * 86_400 + 1)
    owl.press(owl.control("claim"))
    owl.confirm("Claim the win")
    expect(owl.status).to_have_text("You win!")
