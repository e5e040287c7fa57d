"""Tests the admin pages in a browser, under a path prefix, with a player looking on."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_fits_width, seat_url
from tests.conftest import stop_and_check
from tests.support.admins import ADMIN_ON, PASSWORD
from tests.support.diagrams import position
from tests.support.matches import Match, ok
from tests.support.servers import Server


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("admin"), "--root-path", "/chess", env=ADMIN_ON)
    yield running
    stop_and_check(running)


@pytest.fixture
def site(host):
    return f"{host.url}/chess"


def log_in(page):
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Log out")).to_be_visible()
    return page


def follow(page, link, button):
    page.get_by_role("link", name=link).click()
    page.get_by_role("button", name=button).click()


@pytest.mark.quick
def test_logging_in_finding_a_game_exporting_and_logging_out(host, site, open_page, expected_errors):
    expected_errors.append("status of 401")
    match = Match.invite(host, name="Zoë Müller")
    match.join()
    for _ in range(26):
        Match.invite(host, name="Somebody else")
    page = open_page(f"{site}/admin/games?q=somebody")
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    rows = log_in(page).locator(".games tbody tr")
    expect(rows).to_have_count(25)
    page.get_by_role("link", name="Next").click()
    expect(rows).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="List as CSV").click()
    assert download.value.path().read_text("utf-8").count("Somebody else") == 26

    page.get_by_label("Name, id or link").fill(seat_url(site, match.id, match.tokens["white"]))
    page.get_by_label("Status").select_option("Running")
    page.get_by_role("button", name="Find").click()
    expect(rows).to_contain_text("Zoë Müller")
    assert match.id in page.url and match.tokens["white"] not in page.url
    rows.get_by_role("link").click()
    expect(page.get_by_role("img", name="The board as it stands")).to_be_visible()

    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_label("Password")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Password")).to_be_visible()


def test_every_measure_is_asked_about_and_shown_to_the_player(host, site, open_page, expected_errors):
    expected_errors.append("status of 40[34]")
    match = host.match()
    match.play("P@e2 save pass")
    ok(match.post("white", "chat", id="1", text="Something rude"))
    player = open_page(seat_url(site, match.id, match.tokens["black"]))
    expect(player.locator(".chat")).to_contain_text("Something rude")
    admin = log_in(open_page(f"{site}/admin/games/{match.id}"))

    follow(admin, "Reveal…", "Reveal and tell the players")
    (card,) = match.view("black")["position"]["black"]["hand"]
    expect(admin.locator("[data-color=black]")).to_contain_text(f"card {card},")
    expect(player.locator(".table")).to_contain_text("The admin has looked at both hands")

    white = admin.locator("[data-color=white]")
    now = white.inner_text()
    admin.get_by_text("White dropped a pawn on e2").click()
    expect(admin.locator(".position figcaption")).to_contain_text("Turn 1: White")
    assert white.inner_text() != now
    admin.get_by_role("button", name="Back to the latest position").click()
    assert white.inner_text() == now

    admin.get_by_label("Chat and offers").check()
    expect(admin.get_by_text("White dropped a pawn on e2")).to_be_hidden()
    follow(admin, "Remove", "Remove the message")
    expect(player.locator(".chat")).to_contain_text("removed by the admin")
    for page in (admin, player):
        expect(page.get_by_text("Something rude")).to_have_count(0)

    follow(admin, "New link for Black", "Revoke and issue")
    expect(player.get_by_role("dialog")).to_contain_text("The admin has issued a new link")
    expect(admin.get_by_text("works on this computer only")).to_be_visible()
    link = admin.get_by_label("Private seat link").input_value()
    assert_accessible(admin)
    player.close()
    player = open_page(link)
    expect(player.locator(".table[data-mine]")).to_be_visible()

    admin.get_by_role("link", name="Back", exact=True).click()
    admin.get_by_role("link", name="End…").click()
    admin.get_by_label("Black wins").check()
    admin.get_by_label("Reason").fill("White has left for good")
    admin.get_by_role("button", name="End the game").click()
    expect(admin.locator(".standing")).to_contain_text("Black won, ended by the admin")
    expect(player.get_by_text("White has left for good").first).to_be_visible()

    follow(admin, "Delete…", "Delete for good")
    expect(admin.get_by_role("main").get_by_role("status")).to_have_text("The game is deleted.")
    expect(player.locator(".no-table")).to_be_visible()
    admin.get_by_role("link", name="Audit log").click()
    expect(admin.locator(".audit tr", has_text=match.id)).to_have_count(5)


def test_the_replay_is_masked_until_a_reveal(host, site, open_page):
    match = host.match()
    match.play("P@e2 save draw")
    admin = log_in(open_page(f"{site}/admin/games/{match.id}"))
    admin.get_by_role("link", name="Replay").click()
    expect(admin.locator(".replay")).to_have_attribute("data-moment", "3")
    admin.keyboard.press("ArrowLeft")
    expect(admin.locator(".replay")).to_have_attribute("data-moment", "2")
    expect(admin.locator(".table")).to_contain_text("Owl drew a card")
    admin.get_by_role("button", name="Back to the admin’s page").click()
    follow(admin, "Reveal…", "Reveal and tell the players")
    admin.get_by_role("link", name="Replay").click()
    (card,) = match.view("black")["position"]["black"]["hand"]
    expect(admin.locator(".table")).to_contain_text(f"Owl drew card {card},")


@pytest.mark.parametrize(("device", "theme"), [("desktop", "light"), ("narrow", "dark")])
def test_every_page_is_accessible_and_fits(server, host, site, open_page, expected_errors, device, theme):
    expected_errors.append("status of 404")
    finished = host.match()
    finished.play_randomly(random.Random(1), 40)
    finished.post("white", "resign")
    match = Match.invite(host, name="W" * 40, clock={"initial": 600, "increment": 5})
    match.join()
    match.play("P@e2")
    ok(match.undo("white"))
    match.play("P@d2 save pass P@d7 save pass d2d3")
    ok(match.post("black", "chat", id="1", text="M" * 500))
    game = f"games/{match.id}"
    page = open_page(device=device, theme=theme)

    def check(url, ready="h1"):
        page.goto(url)
        expect(page.locator(ready)).to_be_attached()
        assert_accessible(page)
        assert_fits_width(page)

    check(f"{server.url}/admin")
    check(f"{site}/admin")
    log_in(page)
    check(f"{site}/admin")
    asking = (
        "reveal",
        "end",
        "delete",
        "seat-link?seat=white",
        f"remove-message?message={match.events()[-1]['n']}",
    )
    for path in ("games?sort=oldest", "games/nothing", *(f"{game}/{each}" for each in asking), "audit"):
        check(f"{site}/admin/{path}")
    check(f"{site}/admin/{game}", ".diagram > svg")
    check(f"{site}/admin/{game}/replay", ".replay")


def test_the_summary_is_copied_in_german_and_the_timeline_jumps_to_a_turn(host, site, open_page):
    match = host.match()
    match.play_randomly(random.Random(1), 40)
    match.post("white", "resign")
    options = {"device": "phone", "permissions": ["clipboard-read", "clipboard-write"]}
    page = log_in(open_page(f"{site}/admin/games/{match.id}", **options))
    expect(page.locator("#summary ul:visible li").nth(1)).to_contain_text("luck")
    page.get_by_label("The player’s language").select_option("de")
    page.get_by_role("button", name="Copy for the player").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(
        f"Deine Partie {site}/g/{match.id} wurde geprüft:\n- Würfel und Karten sind in Ordnung"
    )
    page.get_by_label("Jump to turn").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".position [role=status]")).to_have_text("Turn 5: White")
    expect(page.locator("#turn-5")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.get_by_role("button", name="Back to the admin’s page")).to_be_in_viewport(ratio=1)
    assert_fits_width(page)


def test_a_long_timeline_lists_some_turns_and_all_chat_and_jumps_to_the_rest(host, site, open_page):
    match = host.match()
    ok(match.post("white", "chat", id="1", text="An early word"))
    match.play("P@e2 save pass P@e7 save pass")
    match.arrange(position({"e1": "K", "e8": "k"}), 301)
    match.play("pass save pass pass save pass")
    page = log_in(open_page(f"{site}/admin/games/{match.id}", device="phone"))
    expect(page.locator("#abridged")).to_contain_text("turns 154 to 303")
    expect(page.get_by_text("An early word")).to_be_visible()
    assert page.locator("tr.action").count() == 3
    page.get_by_label("Jump to turn").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".position [role=status]")).to_have_text("Turn 2: Black")
    expect(page.locator("#turn-2")).to_be_in_viewport()
    expect(page.locator("#abridged")).to_contain_text("turns 1 to 150")
    assert_fits_width(page)
