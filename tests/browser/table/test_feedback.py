"""Tests how a phone shows events, threats and cards, and how many taps a turn takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import invite, take_seat
from tests.browser.support import NOTE_PITCHES, STARTS_HEARD
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import MIDDLE_GAME, Line, arrange, catch_up, sit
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
    fox.change_setting("kingWarning")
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
    match, line = server.match(MIDDLE_GAME), Line()
    fox = sit(open_page, match, "white", "touch", before_load=line.install, stopped_time=True)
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

    assert taps("c3d5 roll") == 3
    assert [frame["actions"] for frame in line.sent if "actions" in frame] == [["c3d5"], ["save", "roll"]]
    assert taps("c3d5 save roll") == 4
    assert taps("c3d5 play:7", chance="") == 4
    assert taps("c3d5 buy:N roll") == 4
    assert taps("c3d5 buy:N buy:P roll") == 5
    assert taps("c3d5 buy:N play:7", chance="") == 5
    assert taps("discard:7", "pass save roll", "die:5", white={"hand": [7]}, turn="black") == 1
    board = {"e1": "K", "e8": "k", "a2": "P"}
    assert taps("withdraw:a2", "pass save play:8", "", board=board, black={"hand": [8]}, turn="black") == 1
    assert taps("N@a3", "pass save roll", "die:4", white={"reserve": "N"}) == 1


@pytest.mark.parametrize("device", ["narrow", "phone", "desktop"])
def test_the_usual_action_keeps_its_place_and_skipping_is_smallest(server, open_page, device):
    match = server.match(MIDDLE_GAME)
    fox = sit(open_page, match, "white", device=device, locale="de")
    places = []
    for actions in ("pass", "pass save", "pass buy:P"):
        arrange(match, fox, white={"money": 9})
        match.play(actions)
        catch_up(match, fox)
        roll, skip = (fox.page.locator(f".answers {each}").bounding_box() for each in (".usual", ".quiet"))
        expect(fox.page.locator(".answers .usual")).to_have_attribute("data-action", "roll")
        places.append((round(roll["x"] + roll["width"]), roll["y"]))
        assert skip["width"] < roll["width"] * 0.7 and skip["x"] + skip["width"] + 44 < roll["x"]
    assert places == places[:1] * 3


def test_the_warning_names_the_attacker_and_marks_what_would_save_the_king(server, open_page):
    white = {"money": 1, "reserve": "N", "hand": [5, 7]}
    match = server.match(position({"e4": "K", "e8": "k"}, white=white))
    fox = sit(open_page, match, "white")
    expect(fox.help).to_have_text(
        "The traitor attacks your king! You can flee, flip the traitor, or play a card."
    )
    marked = "nodes => nodes.map(({ dataset }) => dataset.action ?? dataset.card ?? `face ${dataset.face}`)"
    assert fox.page.locator(".console .rescuing").evaluate_all(marked) == ["face 1", "face 6", "flip", "5"]

    fox.do("pass", "save")
    fox.press(fox.control("skip"))
    expect(fox.status).to_have_text("Your last king is in danger")
    fox.page.keyboard.press("Escape")
    fox.press(fox.control("roll"))
    expect(fox.help).to_contain_text("Only a roll of 1 or 6 saves it.")

    arrange(match, fox, {"a1": "K", "a2": "P", "b2": "P", "h1": "r", "e8": "k"}, white={"reserve": "N"})
    expect(fox.help).to_have_text("Rook on h1 attacks your king! You can block it.")
    match.script("die:1")
    match.play("pass save roll")
    fox.asked("extra_move")
    fox.press(fox.control("skip"))
    expect(fox.status).to_have_text("Your last king is in danger")
    fox.press(fox.control("back"))
    fox.do("N@c1")
    assert fox.marked("danger") == []
