"""Tests whole games, and finding one's place in them again."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import button, game_id, invitation_link, key_of
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import MIDDLE_GAME, catch_up, share_device, sit
from tests.support.diagrams import position
from tests.support.matches import Match


def quick_action(view):
    """The kings walk towards each other along the e-file; the die is scripted to bring money only."""
    board = view["position"]["board"]
    if view["decision"] == "move":
        king = "K" if view["you"] == "white" else "k"
        (own,) = (square for square, letter in board.items() if letter == king)
        return f"{own}e{int(own[1]) + (1 if king == 'K' else -1)}"
    return "save" if view["decision"] == "trade" else "roll"


def cards_on_show(player):
    return player.page.locator(".card, .seat .face-up").count()


@pytest.mark.quick
@pytest.mark.parametrize("hands", [("mouse", "touch"), ("keyboard", "keyboard")], ids="-".join)
def test_two_friends_play_a_whole_game_through_the_link_while_a_third_watches(server, open_page, hands):
    host = Player(open_page(server.url), hands[0])
    host.press(button(host.page, "Play a friend"))
    link = invitation_link(host.page)
    guest = Player(open_page(link, device="phone" if hands[1] == "touch" else "desktop"), hands[1])
    guest.press(button(guest.page, "Take the seat"))
    players = {
        player.connected().page.locator(".seat.bottom").get_attribute("data-color"): player
        for player in (host, guest)
    }
    watcher = Player(open_page(link)).connected()
    assert players["black"].page.locator("[data-square]").first.get_attribute("data-square") == "h1"
    assert players["white"].page.locator("[data-square]").first.get_attribute("data-square") == "a8"

    game = game_id(host.page)
    tokens = {color: key_of(player.page) for color, player in players.items()}
    match = Match(server, game, tokens)
    match.script("die:3 " * 6)
    while actor := match.view().get("actor"):
        for each in (players[actor], watcher):
            catch_up(match, each)
        assert cards_on_show(watcher) == 0
        assert players[actor].page.locator(".seat.top .face-up").count() == 0
        players[actor].do(quick_action(match.view(actor)))

    assert match.view()["result"] == {"winner": "white", "reason": "king_captured"}
    expect(players["white"].status).to_have_text("You win!")
    for other in (players["black"], watcher):
        expect(other.status).to_contain_text("wins")
        expect(other.help).to_have_text("King captured")


def test_a_reload_returns_to_the_middle_of_card_9(server, open_page):
    match = server.match(position(white={"hand": [9], "reserve": "N"}), chance="die:4 die:3")
    fox = sit(open_page, match, "white")
    fox.do("e1d1", "save", "play:9")
    fox.page.reload()
    fox.asked("drop")
    expect(fox.help).to_contain_text("Die 4")
    expect(fox.page.locator(".log")).to_contain_text("You played card 9")
    fox.do("N@a3")
    expect(fox.seat("white").locator(".amount")).to_have_text("6")


def test_two_tabs_of_one_seat_stay_in_step(server, open_page):
    match = server.match(MIDDLE_GAME)
    first = sit(open_page, match, "white")
    second = Player(first.page.context.new_page())
    second.page.goto(match.url)
    first.do("c3d5")
    expect(second.piece("d5")).to_have_attribute("data-piece", "N")
    second.do("buy:R")
    expect(first.page.locator('[data-reserve="R"]')).to_be_visible()


def test_the_log_reaches_back_beyond_the_snapshot(server, open_page):
    match = server.match()
    match.play("pass pass pass " * 52)
    fox = sit(open_page, match, "white")
    expect(fox.page.locator('.log [data-type="start"]')).to_have_count(0)
    fox.press(fox.control("earlier"))
    expect(fox.page.locator('.log [data-type="start"]')).to_have_count(1)
    expect(fox.page.locator('.log [data-type="turn"]')).to_have_count(53)
    expect(fox.control("earlier")).to_be_hidden()


def test_two_people_at_one_device_never_see_each_other_s_cards(server, open_page):
    match = server.match(position(white={"hand": [7]}, black={"hand": [2, 8]}), chance="die:5 card:4")
    both = sit(open_page, match, "white")
    share_device(both, match)

    def take_over(name, cards):
        expect(both.status).to_have_text(f"Pass the device to {name}")
        assert cards_on_show(both) == 0
        both.press(both.control("uncover"))
        expect(both.page.locator(".card .card-number")).to_have_text(cards)

    take_over("Fox", ["7"])
    both.do("pass", "save", "roll")
    take_over("Owl", ["2", "8"])
    both.do("discard:2", "pass", "save", "draw")
    take_over("Fox", ["7"])
    expect(both.page.locator('.log [data-type="draw"]').last).to_have_text("Owl drew a card")

    both.do("pass", "save", "pass")
    both.press(both.control("resign"))
    expect(both.page.get_by_role("dialog")).to_contain_text("Owl loses, and Fox wins")
    both.confirm("Resign")
    expect(both.status).to_have_text("Fox wins")
    both.press(both.control("rematch"))
    both.page.wait_for_url(lambda url: match.id not in url)
    expect(both.status).to_have_text("Pass the device to Owl")


def test_a_link_to_a_moment_names_no_cards_at_a_shared_device(server, open_page):
    match = server.match()
    match.play("pass save draw pass save draw")
    both = sit(open_page, match, "white")
    share_device(both, match)
    both.page.goto(f"{match.url}#at=6")
    both.page.reload()
    expect(both.page.locator(".replay")).to_have_attribute("data-moment", "6")
    expect(both.page.locator('.log [data-type="draw"]').last).to_have_text("Owl drew a card")
    expect(both.table).not_to_contain_text("drew card")
    assert cards_on_show(both) == 0
