"""Never losing a seat: the private link, and browsers that cannot store anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import button, expect_qr_of, expect_table, game_id, invite, stored
from tests.browser.support import assert_accessible, seat_url

BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {
  get() { throw new DOMException("Access is denied", "SecurityError"); } });"""

FILL_UP = """() => { for (let size = 1 << 23; size >= 1; size >>= 1) {
  try { localStorage.setItem(size, "x".repeat(size)); } catch {} } }"""


def test_the_private_link_carries_the_seat_and_no_url_carries_its_secret(server, open_page):
    laptop, phone = open_page(), open_page(device="phone")
    seen = []
    for page in (laptop, phone):
        page.on("request", lambda request: seen.extend([request.url, request.headers.get("referer", "")]))
        page.on("websocket", lambda socket: seen.append(socket.url))
    laptop.goto(server.url)
    invitation = invite(laptop)
    seat = stored(laptop, f"seat:{game_id(laptop)}")
    button(laptop, "Continue on another device").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("Not an invitation")
    link = laptop.get_by_label("Private link to your seat").input_value()
    assert link == f"{invitation}#seat={seat['token']}"
    laptop.get_by_text("Show as a QR code").click()
    expect_qr_of(laptop, "QR code of your private link", link)

    phone.goto(link)
    expect(phone.get_by_role("heading", name="Invite a friend")).to_be_visible()
    assert phone.url == invitation
    assert stored(phone, f"seat:{seat['id']}") == seat
    assert [url for url in seen if seat["token"] in url] == []


def test_a_link_from_an_earlier_address_can_be_pasted_on_the_home_page(server, open_page):
    match = server.match()
    page = open_page(server.url, device="narrow")
    button(page, "Open a game link").click()
    page.get_by_label("Paste an invitation").fill("my game")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("not a game's link")
    assert_accessible(page)
    earlier = seat_url("https://old.tunnel.example", match.id, match.tokens["white"])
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


def test_a_slow_game_asks_once_to_keep_the_link(server, open_page):
    match = server.match(clock={"days": 3})
    link = seat_url(server.url, match.id, match.tokens["white"])
    page = open_page(link, device="phone")
    expect(page.get_by_role("dialog")).to_contain_text("browsers forget")
    expect(page.get_by_label("Private link to your seat")).to_have_value(link)
    expect(page.get_by_role("heading", name="Notifications")).to_be_visible()
    assert_accessible(page)
    button(page, "Done").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.reload(wait_until="networkidle")
    expect_table(page)
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("storage", ["blocked", "full"])
def test_without_storage_the_seat_is_kept_and_its_link_offered(server, open_page, storage):
    page = open_page()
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
