"""Five players in their own browsers play a tournament in both languages, from the form to the winner."""

import re

from playwright.sync_api import expect

from tests.browser.home.driver import choose_in_menu
from tests.browser.support import assert_accessible
from tests.browser.table.driver import Player
from tests.browser.text_fit import assert_text_fits
from tests.support.matches import ok
from tests.support.servers import wait_until
from tests.support.tournaments import Tournament

GUESTS = {
    "Owl": "de-DE",
    "Elk": "en-US",
    "Maximiliane von Hohenzollern-Sigmaringen": "de-DE",
    "<b>Bee": "en-US",
}
IN_A_GAME = re.compile("/g/")


def resign(page):
    player = Player(page)
    player.press(player.control("resign"))
    page.locator("dialog .button.danger").click()


def test_five_players_play_a_round_robin(start_server, open_page):
    server = start_server()
    host = open_page(server.url)
    choose_in_menu(host, "Tournaments")
    host.get_by_label("Name of the tournament").fill("Friday <i>club")
    host.get_by_label("Break between rounds").select_option("5 minutes")
    host.get_by_label("Public").check()
    assert_accessible(host)
    host.get_by_role("button", name="Create the tournament").dblclick()
    expect(host.locator("h1")).to_have_text("Friday <i>club")
    expect(host.locator(".qr svg")).to_be_visible()
    link = host.get_by_label("The tournament’s link", exact=True).input_value()
    path = "/api/tournaments/" + link.rpartition("/")[2]
    pages = {"Fox": host} | {
        name: open_page(link, device="phone", locale=locale) for name, locale in GUESTS.items()
    }
    for count, (name, page) in enumerate(pages.items(), 1):
        page.locator("#join input").fill(name)
        page.locator("#join button").click()
        expect(host.locator("#table tbody tr")).to_have_count(count)
    projector = open_page(server.url, locale="de-DE", viewport={"width": 1920, "height": 1080})
    projector.locator("#tournaments a").click()
    projector.get_by_role("link", name="Beamer-Ansicht").click()
    expect(projector.locator(".qr svg")).to_be_visible()
    host.get_by_role("button", name="Start").click()
    host.get_by_role("dialog").get_by_role("button", name="Start").click()

    for number in range(1, 6):
        expect(projector.locator("#status")).to_have_text(f"Runde {number} von 5")
        view = ok(server.http.get(path))
        page_of = {player["id"]: pages[player["name"]] for player in view["players"]}
        pairings = view["rounds"][-1]["pairings"]
        for pairing in pairings:
            for color in ("white", "black"):
                expect(page_of[pairing[color]]).to_have_url(re.compile(pairing["game"]))
            expect(page_of[pairing["white"]].locator(".board-area")).to_be_visible()
        expect(projector.locator("#boards li:not(.idle)")).to_have_count(2)
        if number == 1:
            host.get_by_role("button", name="Add time").first.click()
            host.get_by_role("button", name="For both").click()
            expect(projector.locator("#boards li").first).to_contain_text("11:00")
            Player(pages["Owl"]).do("pass")
            expect(Player(pages["Owl"]).control("abort")).to_have_count(0)
        if number == 4:
            assert projector.evaluate("document.documentElement.scrollHeight") == 1080
        # Whoever joined first wins.
        for pairing in pairings:
            resign(page_of[max(pairing["white"], pairing["black"], key=list(page_of).index)])
        for page in page_of.values():
            # The others are taken from their finished game to the next.
            if IN_A_GAME.search(page.url) and (page is host or page is pages["Elk"] or number == 5):
                page.get_by_role("button", name=re.compile("^(Tournament|Zum Turnier)$")).first.click()
        if number < 5:
            expect(projector.locator("#status")).to_contain_text(f"Runde {number + 1} beginnt in")
            server.advance(301)

    expect(host.locator("#status")).to_have_text("\u2068Fox\u2069 wins")
    expect(pages["Owl"].locator("#status")).to_contain_text("Fox")
    expect(projector.locator("#table .points")).to_have_text(["4", "3", "2", "1", "0"])
    host.get_by_role("button", name="Change").first.click()
    host.get_by_role("dialog").get_by_role("button", name="Draw").click()
    expect(pages["Owl"].locator("#pairings")).to_contain_text("Von der Turnierleitung korrigiert")
    expect(projector.locator("#table .mark", has_text="½*")).to_have_count(2)
    assert_accessible(host)
    assert_text_fits(pages["Owl"])
    with host.expect_download() as download:
        host.get_by_role("link", name="All games").click()
    assert len(download.value.path().read_text().splitlines()) == 10


def test_a_league_waits_for_its_players_and_tells_of_a_forfeit(start_server, open_page):
    server = start_server()
    tournament = Tournament(server, 1, clock={"days": 2}, system="swiss", options={"saving": 4})
    page = open_page(f"{server.url}/t/{tournament.id}.", device="phone")
    expect(page.locator(".about")).to_contain_text("You have 2 days to open your game")
    page.get_by_label("Your name").fill("Owl")
    page.keyboard.press("Enter")
    expect(page.locator("#own")).to_contain_text("You are in")
    tournament.organise("start")
    page.get_by_role("link", name="Go to your game").click()
    expect(page.locator(".no-table")).to_contain_text("Waiting for Fox")
    match = tournament.match(tournament.round(1)[0], seat=())
    wait_until(lambda: "reserved" not in match.view()["players"]["black"])
    server.advance(2 * 24 * 3600 + 1)
    expect(page.locator(".no-table")).to_contain_text("Owl wins · By forfeit")
    page.reload()
    page.get_by_role("link", name="Tournament").click()
    expect(page.locator("#table tbody tr").first).to_contain_text("Owl")
    expect(page.locator("#pairings")).to_contain_text("By forfeit")
    assert_text_fits(page)
    assert_accessible(page)
