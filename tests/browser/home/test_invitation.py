"""Tests the invitation from the creator's side and from the guest's."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    expect_qr_of,
    expect_table,
    game_id,
    invite,
    pasted,
    stored,
    take_seat,
)
from tests.browser.support import LAN_HOST, assert_accessible, assert_fits_width, seat_url
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok

SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"


def test_the_link_can_be_copied_scanned_and_shared(server, open_page):
    page = open_page(device="phone")
    page.add_init_script(SHARE_SHEET)
    page.goto(server.url)
    link = invite(page)
    assert link == f"{server.url}/g/{game_id(page)}"
    expect_qr_of(page, "QR code of the invitation", link)
    button(page, "Share").tap()
    assert page.evaluate("shared.url") == link
    button(page, "Copy link").tap()
    expect(button(page, "Copied")).to_be_visible()
    assert pasted(page) == link


def test_a_localhost_link_comes_with_ways_to_reach_further(server, open_page):
    page = open_page(server.url)
    invite(page)
    expect(page.get_by_text("This link works only on this computer.")).to_be_visible()
    page.get_by_text("For a friend on the same Wi-Fi").click()
    expect(page.get_by_text("gamble-chess serve --lan")).to_be_visible()
    page.get_by_text("For a friend somewhere else").click()
    expect(page.get_by_text("gamble-chess serve --share")).to_be_visible()


def test_on_plain_http_copying_works_and_missing_features_say_why(server, open_page):
    site = str(httpx.URL(server.url).copy_with(host=LAN_HOST))
    host = open_page(site)
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    link = invite(host)
    assert link.startswith(site)
    expect(host.get_by_text("only in your own network")).to_be_visible()
    button(host, "Copy link").click()
    assert pasted(host) == link
    button(host, "Share").click()
    expect(host.get_by_text("sharing only over HTTPS")).to_be_visible()
    button(host, "Notifications").click()
    expect(host.get_by_role("dialog")).to_contain_text("notifications only over HTTPS")
    expect(button(host, "Notify me")).to_be_hidden()
    host.keyboard.press("Escape")
    button(host, "Continue on another device").click()
    button(host, "Only this game").click()
    button(host, "Copy private link").click()
    assert pasted(host).startswith(f"{link}#seat=")
    button(host, "Done").click()

    take_seat(open_page(link, device="phone"))
    expect_table(host)


def test_the_creator_who_opens_their_own_link_is_offered_no_seat(server, open_page):
    page = open_page(server.url)
    link = invite(page)
    second_tab = page.context.new_page()
    second_tab.goto(link)
    expect(second_tab.get_by_role("heading", name="Invite a friend")).to_be_visible()
    expect(button(second_tab, "Take the seat")).to_have_count(0)


def test_the_servers_own_computer_is_asked_before_it_takes_the_seat(start_server, open_page):
    server = start_server("--lan", "--host", "127.0.0.1", env={"GAMBLE_CHESS_LAN_ADDRESS": "192.168.7.2"})
    match = Match.invite(server)
    page = open_page(match.url, extra_http_headers={"X-Forwarded-For": "192.168.7.2"})
    button(page, "Take the seat").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"your seat is waiting at {match.url}")
    button(page, "Cancel").click()
    assert match.view()["status"] == "waiting"
    button(page, "Take the seat").click()
    button(page, "No, take the seat").click()
    expect_table(page)


def test_the_loser_of_the_race_for_the_seat_watches(server, open_page, expected_errors):
    expected_errors.append("status of 409")
    created = httpx.post(f"{server.url}/api/games", json={"color": "black"}).json()
    page = open_page(created["url"])

    def be_overtaken(route):
        httpx.post(route.request.url, json={"name": "Hare"}).raise_for_status()
        route.continue_()

    page.route("**/join", be_overtaken)
    button(page, "Take the seat").click()
    expect(page.get_by_text("Somebody else took the seat")).to_be_visible()
    expect_table(page)
    expect(page.locator(".table[data-mine]")).to_have_count(0)
    assert stored(page, f"seat:{created['id']}") is None
    fairness = httpx.get(f"{server.url}/api/games/{created['id']}").json()["fairness"]
    assert stored(page, f"dice:{created['id']}") == fairness


def test_a_guest_whose_seat_is_taken_while_they_type_is_told(server, open_page):
    match = Match.invite(server)
    page = open_page(match.url, device="phone")
    page.get_by_label("Your name").fill("Torto")
    match.join()
    expect(page.get_by_role("dialog")).to_contain_text("Somebody else took the seat")
    expect_table(page)


def test_a_host_without_a_connection_is_told_and_cannot_cancel_a_game_that_has_begun(
    server, open_page, expected_errors
):
    expected_errors.append("status of 409")
    match, page, reachable = Match.invite(server), open_page(), []
    page.route_web_socket("**/ws", lambda socket: socket.connect_to_server() if reachable else None)
    page.goto(seat_url(server.url, match.id, match.tokens["white"]))
    expect(page.get_by_text("Waiting for your friend")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.get_by_text("No connection, so the game may have begun")).to_be_visible()
    expect(page.get_by_text("Waiting for your friend")).to_have_count(0)
    assert_accessible(page)
    match.join()
    button(page, "Cancel the invitation").click()
    button(page, "Withdraw it").click()
    expect(page.get_by_text("has already taken the seat")).to_be_visible()
    assert match.view()["status"] == "playing"
    reachable.append(True)
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator(".table[data-mine]")).to_be_visible()


def test_the_admins_reason_reaches_the_host_and_no_winner_is_not_a_draw(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    admin, running, invitation = AdminClient(server), server.match(), Match.invite(server)
    page = open_page(seat_url(server.url, running.id, running.tokens["white"]))
    expect_table(page)
    ok(admin.take(running, "end", note="Maintenance"))
    page.goto(seat_url(server.url, invitation.id, invitation.tokens["white"]))
    expect(page.get_by_text("Waiting for your friend")).to_be_visible()
    ok(admin.take(invitation, "end", note="Pick <another> name"))
    expect(page.get_by_role("heading", name="The admin ended this invitation")).to_be_visible()
    expect(page.get_by_text("Pick <another> name")).to_be_visible()
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.locator("#my-games small")).to_contain_text(["Pick <another> name", "Maintenance"])
    expect(page.locator("#my-games .badge")).to_have_text(["No winner", "No winner"])


def test_a_join_whose_answers_are_all_lost_still_seats_the_friend(server, open_page, expected_errors):
    expected_errors.append("ERR_FAILED")
    created = httpx.post(f"{server.url}/api/games", json={"color": "black"}).json()
    page = open_page(created["url"])
    page.route("**/join", lambda route: (route.fetch(), route.abort()))
    button(page, "Take the seat").click()
    expect(page.locator(".table[data-mine]")).to_be_visible()
    fairness = httpx.get(f"{server.url}/api/games/{created['id']}").json()["fairness"]
    assert len(fairness["entropy"]["white"]) == 32
    assert stored(page, f"dice:{created['id']}") == fairness


def test_a_cancelled_invitation_tells_the_friend(server, open_page):
    host = open_page(server.url)
    guest = open_page(invite(host))
    expect(button(guest, "Take the seat")).to_be_visible()
    button(host, "Cancel the invitation").click()
    button(host, "Withdraw it").click()
    expect(host.locator("#play-again")).to_be_visible()
    expect(guest.get_by_role("heading", name="This invitation was withdrawn")).to_be_visible()
    guest.reload()
    expect(guest.get_by_role("heading", name="This invitation was withdrawn")).to_be_visible()
    assert_accessible(guest)


@pytest.mark.parametrize(
    ("theme", "device", "locale"), [("light", "desktop", "en"), ("dark", "narrow", "de")]
)
def test_both_sides_are_accessible_and_fit(server, open_page, theme, device, locale):
    settings = {"name": "W" * 40, "options": {"drop_counts_as_move": True}, "clock": {"days": 3}}
    created = httpx.post(f"{server.url}/api/games", json=settings).json()
    page = open_page(created["url"], theme=theme, device=device, locale=locale)
    expect(page.locator(".guest form button")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_fits_width(page)

    page.goto(f"{created['url']}#seat={created['token']}")
    page.locator(".qr svg").wait_for()
    for recipe in page.locator("summary").all():
        recipe.click()
    assert_accessible(page)
    assert_fits_width(page)

    page.locator(".invitation > .actions button").nth(1).click()
    page.locator(".seat-qr summary").click()
    page.locator("dialog .qr svg").wait_for()
    assert_accessible(page)
    assert page.locator("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
