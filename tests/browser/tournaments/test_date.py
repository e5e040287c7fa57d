"""Holds a tournament with a date in the browser, from its form to its repeat."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.home.driver import open_as
from tests.browser.support import assert_accessible, assert_fits_width
from tests.support.matches import ok
from tests.support.players import Player
from tests.support.tournaments import Tournament


def test_the_date_is_typed_and_read_in_ones_own_zone_and_the_rules_stand_beside_join(start_server, open_page):
    server, day = start_server(), (datetime.now(UTC) + timedelta(3)).date()
    host = open_page(f"{server.url}/tournaments?rules=traitor_start=E1,saving=4", timezone_id="Asia/Tokyo")
    host.get_by_label("Name of the tournament").fill("Club night")
    host.get_by_label("Start (optional)").fill(f"{day}T19:30")
    host.get_by_label("Description").fill("Bring <b>snacks</b>")
    assert_accessible(host)
    host.get_by_role("button", name="Create the tournament").click()
    expect(host.locator("#status")).to_contain_text("Begins in")
    guest = open_page(host.url, device="phone", locale="de-DE", timezone_id="UTC")
    expect(guest.locator("#date time")).to_contain_text("10:30 UTC")
    expect(guest.locator("#description")).to_have_text("Bring <b>snacks</b>")
    expect(guest.locator("#house-rules li")).to_have_count(2)
    expect(guest.locator(".particulars .notice.warning")).to_be_visible()
    expect(guest.locator("#join")).to_be_in_viewport()
    assert_fits_width(guest)
    assert_accessible(guest)


def test_players_are_called_on_any_page_and_the_organiser_holds_it_again(start_server, open_page):
    server = start_server()
    starts_at = ok(Player.create(server).get("/api/me/games"))["time"] // 60_000 * 60_000 + 3_600_000
    terms = {"description": "Weekly", "options": {"saving": 4}, "pause": 7, "system": "swiss", "rounds": 5}
    tournament = Tournament(server, 2, starts_at=starts_at, **terms)
    fox = tournament.players[0]
    ok(fox.request("PATCH", "/api/me", json={"name": "Maximiliane von Hohenberg-Wittgenstein"}))
    page = open_as(open_page, fox, f"{server.url}/rules", device="phone")
    server.advance(50 * 60)
    expect(page.locator(".call")).to_contain_text("is about to begin")
    tournament.organise("start").play_round(1)
    expect(page.locator(".call")).to_contain_text("is over")
    page.get_by_role("link", name="Open", exact=True).click()
    expect(page.locator("#status")).to_contain_text("wins")
    expect(page.locator("#date")).to_be_hidden()
    server.advance(20 * 60)
    page.reload()
    expect(page.locator("#status")).to_contain_text("wins")
    expect(page.locator("#date")).to_be_hidden()
    name = page.locator("#table .name").first
    assert name.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    expect(page.locator("#table .points").first).to_be_in_viewport(ratio=1)

    host = open_as(open_page, tournament.organiser, f"{server.url}/t/{tournament.id}")
    host.get_by_role("link", name="Hold it again").click()
    expect(host.get_by_label("Description")).to_have_value("Weekly")
    host.get_by_role("button", name="Create the tournament").click()
    host.wait_for_url("**/t/*")
    expect(host.locator("#past")).to_contain_text("Maximiliane")
    again = ok(server.http.get(f"/api/tournaments/{host.url.rpartition('/')[2]}"))
    assert (again["options"], again["pause"], again["round_count"]) == ({"saving": 4}, 7, 5)
    assert round((again["starts_at"] - starts_at) / 86_400_000) == 7


def test_who_has_missed_the_start_of_a_swiss_can_still_withdraw(start_server, open_page):
    server = start_server()
    starts_at = ok(Player.create(server).get("/api/me/games"))["time"] + 3_600_000
    tournament = Tournament(server, 3, starts_at=starts_at, system="swiss")
    *punctual, late = tournament.players
    for player in punctual:
        open_as(open_page, player, f"{server.url}/t/{tournament.id}")
    server.advance(3600)
    tournament.round(1)
    page = open_as(open_page, late, f"{server.url}/t/{tournament.id}")
    expect(page.locator("#date time")).to_be_visible()
    expect(page.locator("#date a")).to_be_hidden()
    page.get_by_role("button", name="Withdraw").click()
    page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    assert [each.get("withdrawn") for each in tournament.view()["players"] if each["id"] == late.id] == [
        "left"
    ]
