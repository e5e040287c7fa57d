"""Checks when the admin's notice shows, after a reader has closed it or let it fade."""

from playwright.sync_api import expect

from tests.support.admins import ADMIN_ON, AdminClient


def test_a_notice_stays_until_it_is_closed_and_returns_when_it_is_posted_again(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    admin, match = AdminClient(server), server.match()
    admin.switch("notice", True, notice="Restart at ten")
    page = open_page(match.url)
    notice = page.locator("[data-switch=notice]")
    expect(notice).to_be_visible()
    notice.dispatch_event("animationend")
    page.reload()
    expect(notice).to_be_hidden()

    page.goto(f"{server.url}/rules")
    notice.get_by_role("button").click()
    page.reload()
    expect(notice).to_be_hidden()

    admin.switch("notice", False)
    page.reload()
    admin.switch("notice", True, notice="Restart at ten")
    page.reload()
    expect(notice).to_be_visible()
