"""The home page starts games, lists one's own, and switches language and theme."""

import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    expect_table,
    game_id,
    invite,
    open_menu,
    open_start_sheet,
    stored,
    take_seat,
)
from tests.browser.support import assert_accessible, assert_fits_width, seat_url


def view_of(server, page):
    return httpx.get(f"{server.url}/api/games/{game_id(page)}").json()


def test_the_friend_sees_the_settings_and_then_plays_with_them(server, open_page):
    host = open_page(server.url)
    host.get_by_label("Your name").fill("<b>Лиса</b> 🦊")
    host.get_by_text("Game settings").click()
    host.get_by_label("Black", exact=True).check()
    host.locator("[name=clock][value=other]").check()
    host.locator("[name=time]").select_option("300")
    host.locator(".house-rules summary").click()
    host.get_by_label("Unlimited supply").check()
    host.keyboard.press("Escape")
    expect(host.locator(".game-settings .summary")).to_have_text("Black · 5 min + 10 s · 1 house rule")

    guest = open_page(invite(host), device="phone")
    expect(guest.get_by_role("heading", level=1)).to_contain_text("<b>Лиса</b> 🦊")
    expect(guest.locator(".terms dd")).to_contain_text(["White", "5 min + 10 s", "Unlimited supply"])
    assert view_of(server, host)["status"] == "waiting"
    guest.get_by_label("Your name").fill("Owl")
    take_seat(guest)
    expect_table(host)

    view = view_of(server, host)
    assert [view["players"][color]["name"] for color in ("white", "black")] == ["Owl", "<b>Лиса</b> 🦊"]
    assert view["time_control"] == {"initial": 300, "increment": 10}
    assert [rule for rule, chosen in view["options"].items() if chosen] == ["unlimited_supply"]
    expect(guest.locator(".table[data-mine]")).to_be_visible()


@pytest.mark.quick
def test_one_click_starts_a_game_against_the_computer(server, open_page):
    page = open_page(server.url)
    page.get_by_role("button", name="Level 2").click()
    expect_table(page)
    assert {player.get("computer") for player in view_of(server, page)["players"].values()} == {None, 2}


def test_two_at_one_device_hold_both_seats_and_know_both_entropies(server, open_page):
    page = open_page(server.url)
    page.get_by_role("link", name="Two at this device").click()
    button(page, "Start the game").click()
    expect_table(page)
    view = view_of(server, page)
    seat = stored(page, f"seat:{view['id']}")
    seated = [
        httpx.get(f"{server.url}/api/games/{view['id']}", headers={"Authorization": f"Bearer {token}"}).json()
        for token in (seat["token"], seat["otherToken"])
    ]
    assert [own["you"] for own in seated] == ["black", "white"]
    assert stored(page, f"dice:{view['id']}") == view["fairness"]
    assert page.context.cookies() == []


def test_entropy_is_sent_after_the_commitment_is_known_and_both_are_remembered(server, open_page):
    page = open_page(server.url)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    invite(page)
    seeds, _player, create = sent[:3]
    assert (seeds.url, seeds.post_data) == (f"{server.url}/api/seeds", None)
    body = create.post_data_json
    [color] = view_of(server, page)["players"]
    assert len(body["entropy"]) == 32
    assert view_of(server, page)["fairness"]["commitment"] == body["commitment"]
    noted = stored(page, f"dice:{game_id(page)}")
    assert noted == {"commitment": body["commitment"], "entropy": {color: body["entropy"]}}


def test_a_creation_whose_answers_are_lost_makes_one_game_even_across_a_reload(
    server, open_page, expected_errors
):
    expected_errors.append("ERR_FAILED")
    page = open_page(server.url)
    created = []

    def lose_the_answer(route):
        created.append(route.fetch().json()["id"])
        route.abort()

    page.route("**/api/games", lose_the_answer)
    button(page, "Play a friend").click()
    expect(page.locator(".toasts")).to_contain_text("cannot be reached")
    page.unroute("**/api/games")
    page.reload()
    invite(open_start_sheet(page))
    assert len(created) > 1
    assert set(created) == {game_id(page)}


def test_my_games_lists_those_that_wait_for_me_first(server, open_page):
    page = open_page(server.url)
    expect(page.get_by_role("heading", name="My games")).to_be_hidden()
    for color, opponent in [("white", "Owl"), ("black", "<i>Elk</i>"), ("white", None), ("white", "Yak")]:
        mine = httpx.post(f"{server.url}/api/games", json={"color": color}).json()
        game = f"{server.url}/api/games/{mine['id']}"
        theirs = opponent and httpx.post(f"{game}/join", json={"name": opponent}).json()
        if opponent == "Yak":
            httpx.post(f"{game}/resign", headers={"Authorization": f"Bearer {theirs['token']}"})
        page.goto(seat_url(server.url, mine["id"], mine["token"]))
        # The token leaves the address once it is stored.
        expect(page).to_have_url(f"{server.url}/g/{mine['id']}")
    page.goto(server.url)
    rows = page.locator("#my-games li")
    expect(rows.locator("strong")).to_have_text(
        ["Against Owl", "Against <i>Elk</i>", "Open invitation", "Against Yak"]
    )
    expect(rows.locator(".badge")).to_have_text(["Your turn", "Their turn", "Waiting for a friend", "Won"])
    assert_accessible(page)
    rows.first.locator("strong").click()
    expect(page.locator(".table[data-mine]")).to_be_visible()


def test_a_game_with_other_settings_than_those_asked_for_is_not_opened(server, open_page, expected_errors):
    expected_errors.append("status of 409")
    page = open_page(server.url)

    def create_with_a_clock_first(route):
        route.fetch(
            post_data=route.request.post_data_json | {"clock": {"days": 3}},
            headers={**route.request.headers, "origin": server.url},
        )
        route.continue_()

    page.route("**/api/games", create_with_a_clock_first, times=1)
    button(page, "Play a friend").click()
    expect(page.locator(".toasts")).to_contain_text("That was sent twice")
    expect(page.locator("#my-games li")).to_contain_text("3 days per turn")
    invite(page)
    assert "time_control" not in view_of(server, page)


def test_a_damaged_game_says_so_in_my_games_and_at_its_address(start_server, open_page, expected_errors):
    expected_errors.append("status of 500")
    server = start_server()
    whole, broken, page = server.match(), server.match(), open_page()
    for match in (whole, broken):
        page.goto(seat_url(server.url, match.id, match.tokens["white"]))
        expect_table(page)
    page.goto("about:blank")
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE games SET snapshot = '{' WHERE id = ?", [broken.id])
    page.goto(server.url)
    expect(page.locator("#my-games .badge")).to_have_text(["Your turn", "Cannot be opened"])
    page.get_by_role("link", name="Damaged game").click()
    expect(page.get_by_text("Your other games are not affected")).to_be_visible()


def test_language_and_theme_follow_the_browser_until_they_are_switched(server, open_page):
    page = open_page(server.url, locale="de-AT", theme="dark")
    open_menu(page)
    expect(button(page, "Dunkles Design")).to_have_attribute("aria-pressed", "true")
    button(page, "Dunkles Design").click()
    page.get_by_label("Sprache").select_option("en")
    expect(button(page, "Play a friend")).to_be_enabled()
    invite(page)
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.parametrize(
    ("theme", "device", "locale"), [("light", "desktop", "en"), ("dark", "narrow", "de")]
)
def test_home_and_error_pages_are_accessible_and_fit(
    server, open_page, expected_errors, theme, device, locale
):
    expected_errors.append("status of 404")
    page = open_page(server.url, theme=theme, device=device, locale=locale)
    assert_accessible(page)
    open_menu(page)
    assert_accessible(page)
    sheet = open_start_sheet(page)
    sheet.locator("summary").click()
    sheet.locator("[name=clock][value=other]").check()
    for following in ("/g/nothing", "/offline", "/"):
        assert_accessible(page)
        assert_fits_width(page)
        page.goto(server.url + following)
