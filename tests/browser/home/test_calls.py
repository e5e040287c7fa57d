"""Every page calls the player to whatever begins or waits for them."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import button, expect_table, open_as, open_start_sheet, start_sheet
from tests.browser.support import NOTE_PITCHES, STARTS_HEARD, assert_accessible, assert_fits_width
from tests.browser.table.driver import Player as AtTable
from tests.support.matches import ok
from tests.support.players import Player
from tests.support.servers import wait_until
from tests.support.tournaments import Tournament

LIVE = {"clock": {"initial": 600}}


def call(page):
    return page.locator(".call")


@pytest.mark.parametrize("path", ["/", "/rules", "/puzzles", "/leaderboard", "/me", "/editor", "/nowhere"])
def test_a_challenge_calls_on_any_page_until_it_is_dismissed(server, open_page, expected_errors, path):
    expected_errors.append("status of 404")
    fox, owl = Player.create(server), Player.create(server, "<b>Owl")
    page = open_as(open_page, fox, device="phone")
    page.add_init_script(NOTE_PITCHES)
    page.goto(server.url + path)
    title = page.title()
    page.keyboard.press("a")
    owl.invite(opponent=fox.id)
    expect(call(page)).to_contain_text("<b>Owl challenges you.")
    expect(page).to_have_title(f"<b>Owl challenges you. · {title}")
    page.wait_for_function(STARTS_HEARD, arg=1)
    assert_fits_width(page)
    page.reload()
    call(page).get_by_role("button", name="Close").click()
    expect(page).to_have_title(title)
    page.reload()
    expect(call(page)).to_have_count(0)


def test_a_tournament_player_is_called_from_another_board_and_from_the_standings(server, open_page):
    cup = Tournament(server, 2)
    fox, owl = cup.players
    page = open_as(open_page, fox, server.match().url)
    match = cup.match(cup.organise("start").round(1)[0], seat=())
    expect(call(page)).to_contain_text("Your tournament game against Owl is ready.")
    assert_accessible(page)
    call(page).get_by_role("link", name="Go to the game").click()
    page.get_by_role("link", name="Tournament").click()
    expect(call(page)).to_have_count(0)
    ok(match.post(match.color_of(owl), "join"))
    expect(call(page)).to_contain_text("Your game against Owl has begun.")
    call(page).get_by_role("link").click()
    expect_table(page)
    expect(call(page)).to_have_count(0)


def test_a_table_in_view_is_not_called_to_and_a_slow_turn_calls_only_as_it_comes(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    slow, live = fox.play(owl), fox.play(owl, **LIVE)
    for match in (slow, live):
        match.play("pass " * 6)
    table = open_as(open_page, fox, live.url)
    wait_until(lambda: any(row.get("at_table") for row in fox.games()))
    rules = table.context.new_page()
    rules.goto(f"{server.url}/rules")
    expect(rules.locator("h1")).to_be_visible()
    assert call(rules).count() == call(table).count() == 0
    table.goto(f"{server.url}/leaderboard")
    for page in (table, rules):
        expect(call(page).locator("p")).to_have_text("Your turn against Owl.")
    slow.play("pass " * 6)
    expect(call(rules)).to_contain_text("1 more game waits")
    ok(live.post("black", "resign"))
    expect(call(rules)).not_to_contain_text("more")
    call(rules).get_by_role("link").click()
    assert rules.url == slow.url
    AtTable(rules).asked("move")
    expect(call(table)).to_have_count(0)


def test_a_call_outlives_a_failed_request_and_lies_above_a_dialog(server, open_page, expected_errors):
    expected_errors.append("status of 429")
    fox, owl = Player.create(server), Player.create(server, "Owl")
    page = open_as(open_page, fox, f"{server.url}/me")
    button(page, "Add a device").click()
    page.route("**/api/me/games*", lambda route: route.fulfill(status=429, json={}), times=1)
    challenge = owl.invite(opponent=fox.id)
    call(page).get_by_role("link", name="Answer").click()
    assert page.url == challenge.url


@pytest.mark.parametrize("device", ["desktop", "narrow"])
def test_a_call_covers_no_part_of_a_dialog_even_while_that_appears(server, open_page, device):
    fox = Player.create(server)
    page = open_as(open_page, fox, device=device)
    for name in ("Owl", "Great Grey Owl"):
        Player.create(server, name).invite(opponent=fox.id)
    page.goto(f"{server.url}/p/{Player.create(server, 'Hare').id}")
    expect(call(page)).to_contain_text("1 more")
    place = call(page).bounding_box()
    page.evaluate("document.styleSheets[0].insertRule('dialog { animation-play-state: paused !important }')")
    button(page, "Challenge").press("Enter")
    assert call(start_sheet(page)).bounding_box() == place
    sheet = start_sheet(page).bounding_box()
    assert sheet["y"] + sheet["height"] <= place["y"]


def test_a_tab_that_wakes_on_a_dead_line_is_called_and_updates_my_games(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    page, sockets = open_as(open_page, fox), []

    def connect(socket):
        """Keeps the first socket from the server, and answers it with pongs."""
        if sockets:
            socket.connect_to_server()
        else:
            socket.on_message(lambda _: socket.send('{"type": "pong"}'))
        sockets.append(socket)

    page.route_web_socket("**/api/live", connect)
    page.goto(server.url, wait_until="networkidle")
    owl.invite(opponent=fox.id)
    # As on a sleeping phone, no timer fires any more, and the date moves on.
    page.evaluate("""() => {
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      const now = Date.now;
      Date.now = () => now() + 600_000;
      dispatchEvent(new Event("online"));
    }""")
    expect(call(page)).to_contain_text("Owl challenges you.")
    expect(page.locator("#my-games .badge")).to_have_text("Challenges you")


def test_a_game_that_is_played_on_another_device_calls_only_once_it_is_left(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    match = fox.play(owl, **LIVE)
    match.play("pass " * 6)
    with match.socket("white"):
        wait_until(lambda: fox.games()[0].get("at_table"))
        page = open_as(open_page, fox, f"{server.url}/rules")
        assert call(page).count() == 0
    expect(call(page)).to_contain_text("Your turn against Owl.")


def test_a_game_that_the_player_starts_does_not_call_them(server, open_page):
    page = open_as(open_page, Player.create(server), lag=100)
    page.add_init_script(NOTE_PITCHES)
    page.goto(server.url)
    sheet = open_start_sheet(page)
    sheet.get_by_label("10+10").check()
    banners = []
    page.on("request", lambda request: "call-banner" in request.url and banners.append(request))
    sheet.get_by_role("button", name="Level 1").click()
    expect_table(page)
    page.wait_for_function(STARTS_HEARD, arg=1)
    assert banners == []


def test_a_challenge_offers_block_and_report_and_a_second_press_makes_no_second_one(server, open_page):
    fox, rude = Player.create(server), Player.create(server, "Insult")
    sender = open_as(open_page, rude)
    for _ in range(2):
        sender.goto(f"{server.url}/p/{fox.id}")
        button(sender, "Challenge").click()
        button(start_sheet(sender), "Challenge").click()
        expect(sender.get_by_role("heading", name="You have challenged Fox")).to_be_visible()
    (row,) = fox.games()
    page = open_as(open_page, fox, f"{server.url}/g/{row['id']}", device="narrow")
    button(page, "Report").click()
    page.get_by_role("dialog", name="Report this challenge").get_by_role("textbox").fill("That name")
    page.get_by_role("dialog").get_by_role("button", name="Report").click()
    expect(page.get_by_text("The admin has your report.")).to_be_visible()
    assert_accessible(page)
    assert_fits_width(page)
    button(page, "Block").click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(sender.get_by_role("heading", name="The challenge was declined")).to_be_visible()
