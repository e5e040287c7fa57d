"""One person reaches their games on several devices, by device links and the recovery link."""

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
    take_seat,
)
from tests.browser.support import LAN_HOST, assert_accessible, assert_fits_width, seat_url
from tests.support.matches import Match, ok
from tests.support.players import Player

WEBVIEW = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"


def rows(page, part):
    return page.locator(f".game-list li {part}")


def test_one_link_brings_all_games_after_a_question_and_a_removed_device_loses_them(
    server, open_page, expected_errors
):
    expected_errors.append("status of 403")
    owl, laptop = Player.create(server, "Owl"), open_page(server.url)
    laptop.get_by_label("Your name").fill("Fox")
    invite(laptop)
    first = Match(server, game_id(laptop), {})
    button(laptop, "Continue on another device").click()
    link = laptop.get_by_label("Link for your other device").input_value()
    expect_qr_of(laptop, "QR code for your other device", link)
    assert_accessible(laptop)

    # The phone has a seat from before there were players.
    older = server.match()
    phone = open_page(seat_url(server.url, older.id, older.tokens["white"]), device="narrow")
    expect_table(phone)
    phone.goto(link)
    expect(phone.locator(".arrival")).to_contain_text("Play as \u2068Fox")
    expect(phone.locator(".arrival")).to_contain_text("This browser plays as \u2068Anonymous")
    assert_accessible(phone)
    assert_fits_width(phone)
    fox = next(iter(first.view()["players"].values()))["id"]
    assert older.view()["players"]["white"]["id"] != fox
    button(phone, "Both are me: merge them").click()
    expect(rows(phone, "strong")).to_have_text(["Against Owl", "Open invitation"])
    expect(phone.get_by_label("Your name")).to_have_value("Fox")
    expect(laptop.get_by_text("The device has been added")).to_be_visible()

    owl.join(first)
    [owls] = first.tokens
    ok(first.post(owls, "resign"))
    ok(first.post(owls, "rematch", answer="offer"))
    ok(owl.post("/api/games", opponent=fox))
    expect(rows(phone, ".badge")).to_have_text(["Your turn", "Offers a rematch", "Challenges you"])
    assert_accessible(phone)
    assert_fits_width(phone)
    button(phone, "Decline").last.click()
    expect(rows(phone, ".badge").last).to_have_text("Declined")
    assert stored(phone, f"seat:{older.id}") == {}

    phone.goto(older.url)
    expect(phone.locator(".table[data-mine][data-line=online]")).to_be_visible()
    laptop.goto(f"{server.url}/me")
    expect(laptop.locator("#devices li")).to_have_count(2)
    assert_accessible(laptop)
    laptop.locator("#devices li", has_not_text="This device").get_by_role("button").click()
    laptop.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(phone.get_by_role("dialog")).to_contain_text("This device has been removed")
    expect(phone.locator(".table[data-line=online]:not([data-mine])")).to_be_visible()


def test_a_messenger_offers_the_recovery_link_which_works_at_another_address(server, open_page):
    owl = Player.create(server, "Owl")
    match = owl.invite(clock={"initial": 600, "increment": 0})
    host = open_page(server.url, user_agent=WEBVIEW)
    button(host, "Play a friend").click()
    expect(host.locator(".reminder")).to_contain_text("This app may forget your games")
    host.context.close()
    messenger = open_page(match.url, device="phone", user_agent=WEBVIEW)
    messenger.get_by_label("Your name").fill("Fox")
    take_seat(messenger)
    button(messenger, "Get a recovery link").click()
    button(messenger, "Make the link").click()
    link = messenger.get_by_role("textbox", name="Recovery link").input_value()
    messenger.context.close()

    page = open_page(server.url.replace("127.0.0.1", LAN_HOST))
    choose_in_menu(page, "Open a link")
    page.get_by_label("Paste an invitation").fill(f"Mine: {link}.")
    button(page, "Open").click()
    button(page, "Yes, that is me").click()
    expect(rows(page, ".badge")).to_have_text(["Their turn"])
    ok(match.post("white", "resign"))
    expect(rows(page, ".badge")).to_have_text(["Won"])
    expect(page.locator(".reminder")).to_have_count(0)

    choose_in_menu(page, "Past opponents")
    page.locator("#opponents").get_by_role("link", name="Owl").click()
    expect(page.locator("#between dd")).to_have_text(["1", "0", "0"])
    expect(rows(page, "strong")).to_have_text(["Against Owl"])
    assert_accessible(page)
    page.go_back()
    button(page, "Hide this game").click()
    page.get_by_label("Hidden games").check()
    expect(button(page, "Show this game again")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Opponent's name").fill("elk")
    expect(page.get_by_text("No such games")).to_be_visible()


def test_a_player_renames_at_the_table_and_goes_on_to_the_next_game(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    here, there = owl.play(fox), owl.play(fox)
    page = open_as(open_page, fox, here.url, device="phone")
    expect_table(page)
    button(page, "Menu").click()
    button(page, "Change name").click()
    page.get_by_label("Your name").fill("Vixen")
    button(page, "Save").click()
    expect(page.get_by_role("dialog", name="Change name")).to_have_count(0)
    assert there.view()["players"]["black"]["name"] == "Vixen"
    page.keyboard.press("Escape")
    expect(button(page, "Next game")).to_have_count(0)
    there.play("pass pass pass")
    button(page, "Next game").click()
    page.wait_for_url(there.url)
    expect(page.locator(".table[data-mine]")).to_be_visible()
