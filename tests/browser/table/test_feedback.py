"""Tests how a phone shows events, threats and cards, and how many taps a turn takes."""

import re

from playwright.sync_api import expect

from tests.browser.home.driver import invite, take_seat
from tests.browser.support import NOTE_PITCHES, STARTS_HEARD
from tests.browser.table.driver import Player, centre
from tests.browser.table.fixtures import MIDDLE_GAME, arrange, catch_up, sit
from tests.support.diagrams import position
from tests.support.matches import ok

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, { capture: true });"


def test_the_last_turn_and_the_own_roll_stay_and_can_be_shown_again(server, open_page):
    match = server.match(chance="die:3 die:4")
    fox = sit(open_page, match, "white", "touch")
    lines = fox.page.locator(".recap li:visible")
    fox.do("P@e2", "save", "roll")
    match.play("e8d8 buy:P pass roll P@a7")
    told = ["You rolled 3: +3 money", "Owl moved a king from e8 to d8", "Owl bought a pawn for 1"]
    told += ["Owl rolled 4: Drop", "Owl dropped a pawn on a7"]
    expect(lines).to_have_text(told)
    fox.page.reload()
    expect(lines).to_have_text(told)
    for line in lines.all():
        expect(line).to_be_in_viewport(ratio=0.9)

    fox.press(fox.control("show-again"))
    expect(fox.piece("e8")).to_have_attribute("data-piece", "k")
    expect(fox.page.locator(".table[data-past]")).to_have_count(1)
    fox.asked("move")
    expect(fox.piece("a7")).to_have_attribute("data-piece", "p")


def test_a_step_of_the_traitor_is_told_beside_its_coin(server, open_page):
    match = server.match(MIDDLE_GAME)
    match.play("Tc4 save pass")
    step = sit(open_page, match, "black", "touch").page.locator(".recap li", has_text="moved the traitor")
    expect(step.locator("use")).to_have_attribute("href", re.compile("#traitor-white$"))


def test_chat_is_marked_until_read_and_old_messages_stay(server, open_page):
    match = server.match()
    ok(match.post("black", "chat", id="old", text="Good luck"))
    match.play("pass pass pass " * 52)
    fox = sit(open_page, match, "white", "touch")
    talk = fox.control("talk")
    ok(match.post("black", "chat", id="new", text="Still there?"))
    expect(fox.page.locator(".recap")).to_contain_text("Owl: Still there?")
    fox.page.reload()
    expect(talk).to_have_accessible_name("Chat: 2 unread messages")
    fox.press(talk)
    expect(fox.page.locator(".chat li:visible")).to_have_text(["Owl Good luck", "Owl Still there?"])
    fox.page.reload()
    expect(fox.page.locator(".chat li")).to_have_count(2)
    expect(talk).not_to_have_class(re.compile("unread"))


def test_a_draw_offer_shows_that_it_stands_and_that_it_has_lapsed(server, open_page):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", "touch")
    fox.press(fox.control("offer-draw"))
    badge = fox.seat("white").locator(".draw-offered")
    expect(badge).to_be_visible()
    match.play("pass save pass")
    expect(fox.help).to_have_text("Your draw offer stands until Owl ends a turn.")
    match.play("pass save pass")
    expect(fox.page.locator(".recap li:visible").last).to_have_text("Your draw offer has lapsed")
    expect(badge).to_have_count(0)


def test_a_start_and_a_rematch_are_heard_without_another_gesture(server, open_page):
    host, guest = open_page(), open_page(device="phone")
    for page in (host, guest):
        page.add_init_script(NOTE_PITCHES)
    host.goto(server.url)
    guest.goto(invite(host))
    take_seat(guest)
    for page in (host, guest):
        page.wait_for_function(STARTS_HEARD, arg=1)
    first, players = host.url, [Player(host), Player(guest, "touch")]
    players[0].press(players[0].control("resign"))
    players[0].confirm("Resign")
    players[0].press(players[0].control("rematch"))
    players[1].press(players[1].control("accept"))
    host.wait_for_url(lambda url: url != first)
    players[0].connected()
    host.wait_for_function(STARTS_HEARD, arg=2)


def test_attackers_are_marked_and_an_open_last_king_asks_once(server, open_page):
    board = {"e3": "K", "e8": "k", "a4": "r"}
    match = server.match(position(board, white={"money": 9}), chance="die:3 die:3")
    fox = sit(open_page, match, "white", "touch")
    colour = "node => getComputedStyle(node).backgroundColor"
    calm = fox.page.locator(".prompt").evaluate(colour)
    fox.do("e3e4", "buy:P")
    assert (fox.marked("danger"), fox.marked("attacker")) == (["e4"], ["Td4", "a4"])
    assert fox.page.locator(".prompt").evaluate(colour) != calm
    fox.press(fox.control("roll"))
    expect(fox.status).to_have_text("Your last king is in danger")
    fox.press(fox.control("rewind"))
    fox.asked("move")
    assert match.view()["position"]["white"]["money"] == 9
    fox.do("e3e4", "save")
    fox.press(fox.control("roll"))
    expect(fox.status).to_have_text("Owl is to move")

    arrange(match, fox, {"e4": "K", "e8": "k"}, traitor=("d4", "white", 3), black={"money": 3})
    expect(fox.help).to_have_text("Owl can pay 3 to flip the traitor beside your king.")
    assert fox.marked("caution") == ["e4"]
    fox.press(fox.control("kingWarning"))
    assert fox.marked("caution") == []
    expect(fox.help).not_to_contain_text("traitor")
    arrange(match, fox, board, chance="die:3")
    fox.do("e3d4", "save")
    assert fox.marked("attacker") == []
    fox.press(fox.control("roll"))
    expect(fox.status).to_have_text("Owl is to move")


def test_one_tap_explains_a_card_and_one_counts_the_unseen_ones(server, open_page):
    fox = sit(open_page, server.match(MIDDLE_GAME), "white", "touch")
    fox.press(fox.page.locator('[data-held="7"]'))
    expect(fox.help).to_have_text("Jackpot: +7 money. Play it in step 3.")
    expect(fox.control("discards")).to_have_attribute("data-count", "33")
    fox.press(fox.control("discards"))
    expect(fox.page.locator(".card-counts .unseen")).to_have_text(list("3434243433"))
    expect(fox.page.locator(".card-counts .gone")).to_have_text(list("1000200010"))


def test_a_spectator_sees_both_players_and_no_shop(server, open_page):
    watcher = sit(open_page, server.match(MIDDLE_GAME), None)
    expect(watcher.page.locator(".player h2:visible bdi")).to_have_text(["Owl", "Fox"])
    expect(watcher.page.locator(".shop")).to_be_hidden()


def test_taps_per_turn(server, open_page):
    """The page's time stands still, so the guard would drop any tap that lands where the last one did."""
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", "touch", stopped_time=True)
    fox.page.evaluate(COUNT_TAPS)

    def taps(actions, lead_in="", chance="die:3", **details):
        match.arrange(position(**details) if details else MIDDLE_GAME)
        match.script(chance)
        match.play(lead_in)
        catch_up(match, fox)
        fox.page.evaluate("new Promise(requestAnimationFrame).then(() => { taps = 0; now += 2000; })")
        fox.do(*actions.split())
        expect(fox.status).to_have_text(re.compile("Owl is to move|Your turn"))
        return fox.page.evaluate("taps")

    assert taps("c3d5 save roll") == 4
    assert taps("c3d5 save draw", chance="", board={"e1": "K", "e8": "k", "c3": "N"}) == 4
    assert taps("c3d5 buy:N roll") == 4
    assert taps("c3d5 buy:N buy:P roll") == 5
    assert taps("c3d5 buy:N play:7", chance="") == 5
    assert taps("discard:7", "pass save roll", "die:5", white={"hand": [7]}, turn="black") == 1
    board = {"e1": "K", "e8": "k", "a2": "P"}
    assert taps("withdraw:a2", "pass save play:8", "", board=board, black={"hand": [8]}, turn="black") == 1
    assert taps("N@a3", "pass save roll", "die:4", white={"reserve": "N"}) == 1

    for size in ({"width": 320, "height": 568}, {"width": 1440, "height": 900}):
        fox.page.set_viewport_size(size)
        arrange(match, fox)
        match.play("pass")
        catch_up(match, fox)
        save = fox.control("save").bounding_box()
        match.play("save")
        catch_up(match, fox)
        roll = fox.control("roll").bounding_box()
        assert roll["x"] + roll["width"] < save["x"]
        assert centre(fox.control("draw"))[0] < save["x"] + save["width"] / 2 - 44
