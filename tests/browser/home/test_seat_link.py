"""The private link keeps a seat, even in a browser that cannot store anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    choose_in_menu,
    expect_qr_of,
    expect_table,
    game_id,
    invite,
    open_as,
    stored,
)
from tests.browser.support import assert_accessible, seat_url
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok
from tests.support.players import Player

BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {
  get() { throw new DOMException("Access is denied", "SecurityError"); } });"""

FILL_UP = """() => { for (let size = 1 << 23; size >= 1; size >>= 1) {
  try { localStorage.setItem(size, "x".repeat(size)); } catch {} } }"""


def tokens_held(page, match):
    seat = stored(page, f"seat:{match.id}")
    return {seat[key] for key in ("token", "otherToken") if key in seat}


def test_the_private_link_carries_the_seat_and_no_url_carries_its_secret(server, open_page):
    laptop, phone = open_page(), open_page(device="phone")
    seen = []
    for page in (laptop, phone):
        page.on("request", lambda request: seen.extend([request.url, request.headers.get("referer", "")]))
        page.on("websocket", lambda socket: seen.append(socket.url))
    laptop.goto(server.url)
    invitation = invite(laptop)
    button(laptop, "Continue on another device").click()
    button(laptop, "Only this game").click()
    expect(laptop.get_by_role("dialog")).to_have_count(1)
    expect(laptop.get_by_role("dialog")).to_contain_text("Not an invitation")
    link = laptop.get_by_label("Private link to your seat").input_value()
    address, token = link.split("#seat=")
    assert address == invitation
    laptop.get_by_text("Show as a QR code").click()
    expect_qr_of(laptop, "QR code of your private link", link)

    phone.goto(link)
    expect(phone.get_by_role("heading", name="Invite a friend")).to_be_visible()
    assert phone.url == invitation
    assert stored(phone, f"seat:{game_id(laptop)}")["token"] == token
    assert [url for url in seen if token in url] == []


def test_a_link_from_an_earlier_address_can_be_pasted_on_the_home_page(server, open_page):
    match = server.match()
    page = open_page(server.url, device="narrow")
    choose_in_menu(page, "Open a link")
    page.get_by_label("Paste an invitation").fill("my game")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("not a link to a game")
    assert_accessible(page)
    earlier = seat_url("https://old.tunnel.example", f"{match.id}/?language=en", match.tokens["white"])
    page.get_by_label("Paste an invitation").fill(f"My seat: {earlier}.")
    button(page, "Open").click()
    expect(page.locator(".table[data-mine]")).to_be_visible()


def test_a_damaged_private_link_says_so_and_costs_no_seat(server, open_page, expected_errors):
    expected_errors.append("status of 403")
    match = server.match()
    page = open_page(seat_url(server.url, match.id, match.tokens["white"]))
    expect_table(page)
    page.goto(seat_url(server.url, match.id, match.tokens["white"][:-3]))
    expect(page.get_by_role("dialog")).to_contain_text("This private link does not work")
    button(page, "Close").click()
    expect(page.locator(".table[data-mine]")).to_be_visible()


def test_a_private_link_works_with_the_punctuation_of_its_sentence(server, open_page):
    match = server.match()
    page = open_page(seat_url(server.url, f"{match.id}/", match.tokens["white"]) + ").")
    expect(page.locator(".table[data-mine]")).to_be_visible()
    assert page.url == match.url


def test_the_opponents_link_adds_no_seat(server, open_page):
    match = server.match()
    own, opponents = (seat_url(server.url, match.id, match.tokens[color]) for color in ("white", "black"))
    page = open_page(own)
    expect_table(page)
    page.goto(opponents)
    expect(page.get_by_role("dialog")).to_contain_text(
        "You play White here, and this is the private link of Black"
    )
    assert_accessible(page)
    button(page, "Close").click()
    assert (tokens_held(page, match), page.url) == ({match.tokens["white"]}, match.url)

    fox = Player.create(server)
    ok(fox.post("/api/me/seats", game=match.id, token=match.tokens["white"]))
    page = open_as(open_page, fox, opponents)
    expect(page.get_by_role("dialog")).to_contain_text("This is your opponent’s link")
    expect(page.locator(".table[data-mine]")).to_be_visible()
    assert stored(page, f"seat:{match.id}") is None


def test_a_borrowed_phone_holds_one_game_until_either_side_ends_the_link(server, open_page, expected_errors):
    expected_errors.append("status of 403")
    fox, owl = Player.create(server), Player.create(server, "Owl")
    match, phone = fox.play(owl), open_page(device="phone")

    def lend():
        phone.goto(ok(fox.post(f"/api/games/{match.id}/link"))["url"])
        expect(phone.locator(".table[data-mine][data-line=online]")).to_be_visible()

    lend()
    button(phone, "Menu").click()
    button(phone, "Leave this seat").click()
    phone.get_by_role("dialog").get_by_role("button", name="Leave this seat").click()
    assert (phone.url, tokens_held(phone, match)) == (f"{server.url}/", set())
    assert "linked_games" not in ok(fox.get("/api/me/devices"))

    lend()
    laptop = open_as(open_page, fox, f"{server.url}/me")
    assert_accessible(laptop)
    button(laptop, "End this link").click()
    expect(phone.get_by_role("dialog")).to_contain_text("This link has ended")
    assert "admin" not in phone.get_by_role("dialog").inner_text()
    expect(button(laptop, "End this link")).to_have_count(0)

    lend()
    ok(match.post("black", "resign"))
    for color in ("black", "white"):
        ok(match.post(color, "rematch", answer="offer"))
    button(phone, "To the rematch").click()
    rematch = Match(server, match.view()["rematch"]["id"], {})
    phone.wait_for_url(rematch.url)
    expect_table(phone)
    assert tokens_held(phone, rematch) == set()


def test_the_admins_new_link_for_one_colour_leaves_the_other_at_a_shared_device(
    start_server, open_page, expected_errors
):
    expected_errors.append("status of 403")
    server = start_server(env=ADMIN_ON)
    admin, match = AdminClient(server), server.match()
    page = open_page(f"{match.url}#seat={match.tokens['white']}&seat={match.tokens['black']}")
    expect(page.locator(".table[data-line=online]")).to_be_visible()
    # White's token is revoked while the page is open, and Black's while it is closed.
    for revoked, kept in (("white", "black"), ("black", "white")):
        if revoked == "black":
            page.goto("about:blank")
        issued = ok(admin.take(match, "seat-link", seat=revoked))
        if revoked == "black":
            page.goto(match.url)
        expect(page.get_by_role("dialog")).to_contain_text(f"{kept.title()} still plays here")
        assert tokens_held(page, match) == {match.tokens[kept]}
        match.tokens[revoked] = issued["url"].partition("#seat=")[2]
        page.goto("about:blank")
        page.goto(issued["url"])
        expect_table(page)
        assert tokens_held(page, match) == set(match.tokens.values())


def test_a_slow_game_reminds_of_the_link_in_a_line_until_that_is_closed(server, open_page):
    match = server.match(clock={"days": 3})
    link = seat_url(server.url, match.id, match.tokens["white"])
    page = open_page(link, device="phone")
    page.locator(".reminder p button").click()
    expect(page.get_by_role("dialog")).to_contain_text("browsers forget")
    expect(page.get_by_label("Private link to your seat")).to_have_value(link)
    assert_accessible(page)
    button(page, "Done").click()
    page.locator(".reminder > button").click()
    page.reload(wait_until="networkidle")
    expect_table(page)
    expect(page.locator("dialog, .reminder")).to_have_count(0)


@pytest.mark.parametrize("storage", ["blocked", "full"])
def test_without_storage_or_cookies_the_seat_is_kept_and_its_link_offered(
    server, open_page, expected_errors, storage
):
    expected_errors.append("status of 401")
    page = open_page()
    page.route("**/api/players", lambda route: route.fulfill(json={"id": "unkept", "name": ""}))
    if storage == "blocked":
        page.add_init_script(BLOCKED)
    page.goto(server.url)
    if storage == "full":
        page.evaluate(FILL_UP)
    button(page, "Play a friend").click()
    expect(page.get_by_role("dialog")).to_contain_text("storage is blocked or full")
    link = page.get_by_label("Private link to your seat").input_value()
    button(page, "Done").click()
    page.reload()
    for holder in (page, open_page(link)):
        expect(holder.get_by_role("heading", name="Invite a friend")).to_be_visible()
