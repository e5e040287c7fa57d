"""Tests what comes to the table from outside the game: the admin, the computer, and a look at the past."""

from playwright.sync_api import expect

from tests.browser.support import seat_url
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import MIDDLE_GAME, Line, kinds_of, sit
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok


def test_the_players_are_shown_all_that_the_admin_does(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    admin, match = AdminClient(server), server.match(MIDDLE_GAME)
    match.post("black", "chat", id="rude", text="Something rude")
    fox, owl = sit(open_page, match, "white"), sit(open_page, match, "black", "touch")

    ok(admin.take(match, "reveal"))
    expect(fox.page.locator(".facts").first).to_contain_text("The admin has looked at both hands")
    owl.page.reload()
    expect(owl.page.locator(".offer")).to_contain_text("The admin has looked at both hands")
    owl.press(owl.control("seen"))
    owl.page.reload()
    expect(owl.connected().page.locator(".offer")).to_be_hidden()

    ok(admin.take(match, "remove-message", message=kinds_of(match, "chat")[0]["n"]))
    expect(fox.page.locator(".chat li")).to_have_text(["Owl removed by the admin"])

    issued = ok(admin.take(match, "seat-link", seat="black"))
    expect(fox.page.locator(".log")).to_contain_text("The admin gave Owl a new seat link")
    expect(owl.page.get_by_role("dialog")).to_contain_text("no longer holds the seat")
    expect(owl.help).to_have_text("You are watching.")
    expect(owl.page.locator(".card")).to_have_count(0)
    owl.page.goto(issued["url"])
    expect(owl.page.locator(".card")).to_have_count(2)

    ok(admin.take(match, "end", winner="black", note="Fox <asked> for it"))
    expect(fox.status).to_have_text("Owl wins")
    expect(fox.help).to_contain_text("Fox <asked> for it")

    ok(admin.take(match, "delete"))
    for player in (fox, owl):
        expect(player.page.get_by_role("alert")).to_contain_text("This game has been deleted.")


def test_the_admin_s_look_is_told_only_once_its_event_is_there_to_be_marked_as_seen(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    match, line, fox = server.match(MIDDLE_GAME), Line(), Player(open_page())
    ok(AdminClient(server).take(match, "reveal"))
    line.install(fox.page)
    line.cut()
    fox.page.goto(seat_url(server.url, match.id, match.tokens["white"]))
    expect(fox.page.locator(".card")).to_have_count(3)
    expect(fox.control("seen")).to_have_count(0)
    line.mend()
    fox.page.reload()
    expect(fox.control("seen")).to_be_visible()


def test_a_game_without_a_winner_and_a_deleted_rematch(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    admin, match = AdminClient(server), server.match()
    ok(admin.take(match, "end", note="Both left"))
    expect(sit(open_page, match, "white").status).to_have_text("No winner")

    # A game that the admin has ended takes no rematch.
    match = server.match()
    ok(match.post("black", "resign"))
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    fox = sit(open_page, match, "white")
    expect(fox.table).to_have_attribute("data-past", "")
    fox.press(fox.page.locator('[data-replay="close"]'))
    expect(fox.control("next-game")).to_be_visible()

    ok(admin.take(Match(server, match.view()["rematch"]["id"], {}), "delete"))
    expect(fox.page.locator(".log")).to_contain_text("The admin deleted the rematch")
    fox.press(fox.control("rematch"))
    expect(fox.control("rematch")).to_have_text("Offered")
    ok(match.post("black", "rematch", answer="accept"))
    fox.page.wait_for_url(f"**/g/{match.view()['rematch']['id']}")
    expect(fox.connected().page.locator(".seat.bottom")).to_have_attribute("data-color", "black")


def test_the_computer_is_named_and_answers(server, open_page):
    fox = sit(open_page, server.match(computer=1), "white")
    expect(fox.seat("black").locator(".name")).to_have_text("Computer, level 1")
    expect(fox.page.locator(".chat")).to_be_hidden()
    fox.do("P@e2", "save", "pass")
    expect(fox.page.locator(".log")).to_contain_text("Turn 2: Computer")
    expect(fox.page.locator(".table[data-mine]")).to_be_visible()


def test_a_look_back_ends_when_the_viewer_must_decide(server, open_page):
    match = server.match()
    match.play("P@e2 save pass")
    fox = sit(open_page, match, "white")
    fox.press(fox.control("look-back"))
    expect(fox.table).to_have_attribute("data-past", "")
    match.play("pass save pass")
    fox.do("e2e3")
