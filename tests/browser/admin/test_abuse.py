"""Follows a report up to the abuser's erasure, as the reporter, the abuser and the admin see it."""

import json

from playwright.sync_api import expect

from tests.browser.admin.test_admin import log_in
from tests.browser.home.driver import open_as
from tests.browser.support import assert_accessible, assert_fits_width
from tests.support.admins import ADMIN_ON
from tests.support.matches import ok
from tests.support.players import Player


def test_a_report_a_block_a_suspension_a_notice_and_an_erasure(start_server, open_page, expected_errors):
    # The erasure may overtake a request of the player's page.
    expected_errors.append("status of 403|status of 401.*/api/me")
    server = start_server(env=ADMIN_ON)
    fox, troll = Player.create(server, "Fox"), Player.create(server, "Troll")
    match = fox.play(troll)
    ok(match.post("black", "chat", id="1", text="Something rude"))
    table = open_as(open_page, fox, f"{server.url}/g/{match.id}")
    chat = table.locator(".chat")
    expect(chat).to_contain_text("Anyone with this game’s link can read the chat")
    table.locator("[data-action=menu]").click()
    table.get_by_role("button", name="Report or block…").click()
    table.get_by_role("button", name="Block", exact=True).click()
    table.get_by_role("dialog", name="Block Troll?").get_by_role("button", name="Block").click()
    expect(table.get_by_role("button", name="Unblock")).to_be_visible()
    table.get_by_label("What happened?").fill("Insults")
    table.get_by_role("button", name="Report", exact=True).click()
    expect(table.get_by_text("The admin has your report.")).to_be_visible()

    admin = log_in(open_page(f"{server.url}/admin", device="phone"))

    def check():
        assert_accessible(admin)
        assert_fits_width(admin)

    admin.get_by_label("Your own words").fill("Back at ten")
    admin.get_by_role("button", name="Stop new games").click()
    expect(table.get_by_text("Back at ten")).to_be_visible()
    admin.get_by_role("button", name="Allow new games").click()
    expect(table.get_by_text("stopped new games")).to_be_hidden()
    admin.get_by_role("link", name="1 report waits for you").click()
    expect(admin.locator(".report")).to_contain_text("Something rude")
    expect(admin.locator(".report svg.board")).to_be_visible()
    check()
    admin.get_by_role("link", name="Troll").click()
    admin.get_by_role("link", name="Suspend…").click()
    admin.get_by_label("Reason").fill("Be polite")
    check()
    admin.get_by_role("button", name="Suspend").click()
    admin.get_by_role("link", name="Remove all messages…").click()
    admin.get_by_role("button", name="Remove all messages").click()
    expect(chat).to_contain_text("Troll removed")
    check()
    admin.get_by_role("link", name="Put the messages back…").click()
    admin.get_by_role("button", name="Put the messages back").click()
    expect(chat).to_contain_text("Something rude")
    admin.get_by_role("link", name="Reports").click()
    admin.get_by_role("button", name="Mark as dealt with").click()
    expect(admin.get_by_text("No report is waiting.")).to_be_visible()

    own = open_as(open_page, troll, f"{server.url}/me", device="phone")
    expect(own.get_by_text("The admin has suspended you: Be polite")).to_be_visible()
    assert_accessible(own)
    with own.expect_download() as download:
        own.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text())["player"]["name"] == "Troll"
    own.get_by_role("button", name="Erase me…").click()
    own.get_by_role("button", name="Erase for good").click()
    expect(own.get_by_text("You are erased from this server.")).to_be_visible()
    assert "Troll" not in own.evaluate("JSON.stringify(localStorage)")
    expect(chat).to_contain_text("The chat of this game is off.")
    # What a screen reader has already said cannot be taken back.
    for text in ("Troll", "Something rude"):
        expect(
            table.locator("main").get_by_text(text).and_(table.locator(":not(.announcements > *)"))
        ).to_have_count(0)
