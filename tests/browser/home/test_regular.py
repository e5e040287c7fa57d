"""A returning player finds their games at once, and starts the next one from anywhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    choose_in_menu,
    expect_table,
    game_id,
    open_as,
    open_menu,
    open_start_sheet,
    start_at_one_device,
    start_sheet,
    stored,
)
from tests.browser.puzzles.test_puzzles import shown_puzzle
from tests.browser.support import assert_accessible
from tests.browser.table.driver import Player as AtTable
from tests.browser.text_fit import assert_text_fits
from tests.support.matches import Match, ok
from tests.support.players import Player
from tests.support.servers import wait_until

SHORT_PHONE = {"device": "phone", "viewport": {"width": 390, "height": 720}}
FAST = {"initial": 180, "increment": 2}


def view_of(server, page):
    return Match(server, game_id(page), {}).view()


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_the_first_of_five_slow_games_is_on_the_first_screen_and_its_board_is_live(server, open_page, locale):
    fox = Player.create(server)
    matches = [fox.play(Player.create(server, name), clock={"days": 3}) for name in "ABCDE"]
    for match in matches[:3]:
        match.play("pass save pass")
    page = open_as(open_page, fox, server.url, locale=locale, **SHORT_PHONE)
    waiting = page.locator("#waiting-games li")
    expect(waiting).to_have_count(2)
    expect(waiting.first).to_be_in_viewport(ratio=1)
    expect(page.locator("#play-again")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-newcomer]:visible")).to_have_count(0)
    assert_accessible(page)
    assert_text_fits(page)

    matches[0].play("P@d7 save pass")
    expect(page.locator("#waiting-count [aria-hidden]")).to_have_text("3")
    expect(page.locator('#waiting-games [data-at="d7"]')).to_have_count(1)


@pytest.mark.parametrize("path", ["", "rules", "tournaments", "editor", "g/{}"])
def test_three_taps_start_three_plus_two_against_level_two(server, open_page, path):
    fox = Player.create(server)
    running = fox.play(Player.create(server, "Owl"), clock={"days": 3})
    page = open_as(open_page, fox, f"{server.url}/{path.format(running.id)}", **SHORT_PHONE)
    page.locator(".site-play").tap()
    for target in ('dialog [value="180+2"]', 'dialog [name=opponent][value="2"]'):
        expect(page.locator(target)).to_be_in_viewport(ratio=1)
        page.locator(target).tap()
    page.wait_for_url(lambda url: "/g/" in url and running.id not in url)
    view = view_of(server, page)
    assert view["time_control"] == FAST
    assert {each.get("computer") for each in view["players"].values()} == {None, 2}


def test_every_page_has_the_whole_menu(server, open_page):
    page = open_as(open_page, Player.create(server), server.url, **SHORT_PHONE)
    addresses = page.locator("#site-menu a").evaluate_all("links => links.map(link => link.href)")
    assert {f"{server.url}/{each}" for each in ("learn", "puzzles", "watch", "replay")} < set(addresses)
    for address in [each for each in addresses if "?" not in each] + [server.match().url]:
        page.goto("about:blank")
        assert page.goto(address).ok
        links = open_menu(page).get_by_role("link")
        expect(links).to_have_count(len(addresses))
        expect(links.last).to_be_in_viewport(ratio=1)


def test_the_last_terms_and_the_settings_follow_the_player_to_another_device(server, open_page):
    fox = Player.create(server)
    laptop = open_as(open_page, fox, f"{server.url}/me")
    laptop.get_by_label("Sound", exact=True).uncheck()
    button(laptop, "Dark theme").click()
    sheet = open_start_sheet(laptop)
    sheet.get_by_label("3+2").check()
    sheet.get_by_role("button", name="Level 1").click()
    first = game_id(laptop)
    ok(fox.post(f"/api/games/{first}/resign"))
    button(laptop, "New game").click()
    expect(start_sheet(laptop).get_by_label("3+2")).to_be_checked()
    wait_until(lambda: ok(fox.get("/api/me/preferences")).get("opponent") == "1")

    phone = open_as(open_page, fox.add_device(), f"{server.url}/me", device="phone")
    expect(phone.get_by_label("Sound", exact=True)).not_to_be_checked()
    expect(phone.locator("html")).to_have_css("color-scheme", "dark")
    choose_in_menu(phone, "Home and my games")
    expect(phone.locator("#play-again")).to_contain_text("3 min + 2 s")
    phone.locator("#play-again").tap()
    expect_table(phone)
    assert game_id(phone) != first and view_of(server, phone)["time_control"] == FAST


def test_a_past_opponent_is_challenged_on_terms_that_can_be_changed(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "<i>Owl")
    fox.play(owl).resign_after_a_turn_each("black")
    with owl.follow("me"):
        page = open_as(open_page, fox, f"{server.url}/me", device="phone")
        row = page.locator("#opponents li")
        expect(row).to_contain_text("<i>Owlonline You won 1, drew 0, lost 0", ignore_case=True)
    assert_accessible(page)
    assert_text_fits(page)
    button(row, "Challenge").tap()
    sheet = start_sheet(page)
    sheet.locator("[name=clock][value='3d']").check()
    sheet.get_by_label("Black", exact=True).check()
    button(sheet, "Challenge").tap()
    view = view_of(server, page)
    assert (view["time_control"], view["opponent"]["id"], [*view["players"]]) == (
        {"days": 3},
        owl.id,
        ["black"],
    )


def test_a_streak_goes_on_from_another_device(server, open_page):
    fox, today = Player.create(server), ok(server.http.get("/api/puzzles"))["day"]
    ok(fox.request("PATCH", "/api/me/puzzles", json={"days": [today - 4, today - 2, today - 1]}))
    page = open_as(open_page, fox, server.url)
    expect(page.locator(".streak")).to_contain_text("2")
    page.get_by_role("link", name="Solve it").click()
    daily = shown_puzzle(page)
    AtTable(page).do(*daily.solution.lines[0])
    wait_until(lambda: ok(fox.get("/api/me/puzzles"))["outcomes"] == {daily.id: "solved"})
    wait_until(lambda: today in ok(fox.get("/api/me/puzzles"))["days"])
    phone = open_as(open_page, fox.add_device(), f"{server.url}/puzzles", device="phone")
    expect(phone.locator(".streak")).to_contain_text("3")


def test_a_failed_start_at_one_device_leaves_no_invitation(server, open_page, expected_errors):
    expected_errors.append("status of 409")
    page, tried = open_page(server.url), []

    def refuse(route):
        tried.append(route.request.url.split("/")[-2])
        route.fulfill(status=409, json={"error": {"code": "paused", "message": ""}})

    page.route("**/join", refuse)
    start_at_one_device(open_start_sheet(page))
    expect(start_sheet(page).get_by_role("alert")).to_be_visible()
    assert Match(server, tried[0], {}).view()["result"] == {"reason": "aborted"}
    page.reload(wait_until="networkidle")
    expect(page.locator(".game-list li")).to_have_count(0)


def test_a_visitor_watches_live_boards_and_is_told_the_way_back_to_their_own_game(start_server, open_page):
    server = start_server()
    page = open_page(f"{server.url}/watch", device="phone")
    expect(page.locator("#no-games")).to_be_visible()
    match = Player.create(server).play(Player.create(server, "W" * 40), public=True, clock=FAST)
    match.play("P@e2")
    expect(page.locator('#boards [data-at="e2"]')).to_be_visible()
    assert_accessible(page)
    assert_text_fits(page)
    page.locator("#boards a").tap()
    button(page, "Is this your game?").tap()
    expect(page.get_by_role("dialog")).to_contain_text("recovery link")


@pytest.mark.parametrize("terms", [{}, {"options": {"saving": 5}}])
def test_one_tap_accepts_a_challenge_unless_it_has_house_rules_to_read(server, open_page, terms):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    fox.play(owl).resign_after_a_turn_each("black")
    challenge = owl.invite(opponent=fox.id, **terms)
    page = open_as(open_page, fox, server.url, device="phone")
    expect(page.locator("#play-again")).to_contain_text("Invite a friend")
    expect(page.locator(".call")).to_be_visible()
    open_menu(page)
    page.keyboard.press("Escape")
    button(page, "Accept").tap()
    assert game_id(page) == challenge.id
    if terms:
        expect(page.get_by_role("heading", name="challenges you")).to_be_visible()
        button(page, "Take the seat").tap()
    expect_table(page)
    assert stored(page, f"dice:{challenge.id}")["commitment"] == challenge.view()["fairness"]["commitment"]


def test_after_a_public_game_the_sheet_offers_the_opponent_and_nothing_public(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    page = open_as(open_page, fox, server.url)
    sheet = open_start_sheet(page)
    sheet.locator("[name=public]").check()
    button(sheet, "Play a friend").click()
    match = owl.join(Match(server, game_id(page), {}))
    assert match.view()["public"]
    ok(owl.post(f"/api/games/{match.id}/resign"))
    button(page, "New game").click()
    start_sheet(page).locator(".rival").click()
    page.wait_for_url(lambda url: match.id not in url)
    view = view_of(server, page)
    assert (view["opponent"]["id"], "public" in view) == (owl.id, False)
