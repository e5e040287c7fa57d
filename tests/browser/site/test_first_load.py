"""Limits what an empty browser fetches before it can play. benchmarks/first_load measures the seconds."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import button, expect_table, open_as, take_seat
from tests.browser.support import assert_accessible, seat_url
from tests.support.matches import Match
from tests.support.players import Player
from tests.support.servers import wait_until

MOST_REQUESTS = 15
MOST_BYTES = 125_000

# The table must take over the socket that the page has opened early.
SOCKETS = """window.sockets = 0;
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };"""


def load(page, url, site, ready, sockets=1):
    """Holds the load to the budget. Returns the paths that were found only after another file had arrived."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.add_init_script(SOCKETS)
    markup = page.goto(url).text()
    ready(page)
    page.wait_for_load_state("networkidle")

    sizes = [(each.url.partition("#")[0], each.request.sizes()["responseBodySize"]) for each in responses]
    assert [url for url, _ in sizes if not url.startswith(f"{site}/")] == []
    assert len(sizes) <= MOST_REQUESTS, sizes
    assert 0 < sum(size for _, size in sizes) <= MOST_BYTES, sizes
    assert page.evaluate("sockets") == sockets
    named = set(re.findall(r'(?:src|href)="([^"#]+)', markup))
    paths = (url.removeprefix(site) for url, _ in sizes[1:])
    # A favicon holds nothing up.
    return [path for path in paths if path not in named and "favicon" not in path]


@pytest.mark.quick
def test_a_seat_needs_what_the_page_names_and_then_one_view(server, open_page):
    match = server.match(clock={"initial": 600, "increment": 10})
    link = seat_url(server.url, match.id, match.tokens["white"])
    assert load(open_page(locale="de"), link, server.url, expect_table) == [f"/api/games/{match.id}"]


def test_a_guest_needs_only_what_the_page_names(server, open_page):
    def ready(page):
        expect(button(page, "Take the seat")).to_be_visible()

    page = open_page()
    assert load(page, Match.invite(server).url, server.url, ready) == []
    take_seat(page)


def test_a_players_own_seat_needs_only_what_the_page_names(server, open_page):
    fox = Player.create(server)
    match, page = fox.play(Player.create(server, "Owl")), open_as(open_page, fox)

    def ready(page):
        expect(page.locator(".table[data-mine]")).to_be_visible()
        wait_until(lambda: any("/api/me/games" in each.url and each.response() for each in page.requests()))

    # Once the page has loaded, a second socket listens for calls.
    later = load(page, match.url, server.url, ready, sockets=2)
    assert sorted(later) == ["/api/me/games?limit=1", "/api/me/preferences"]


@pytest.mark.parametrize(("color", "yours"), [("white", "Schwarz"), ("black", "Weiß")])
def test_the_terms_and_a_sign_of_loading_need_no_script(server, open_page, color, yours):
    match = Match.invite(server, color=color, name="<b>Fox", clock={"initial": 90, "increment": 2})
    page = open_page(locale="de", device="narrow")
    page.route(re.compile(r"/js/"), lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(match.url)
    expect(page.get_by_role("heading")).to_contain_text("<b>Fox")
    expect(page.locator(".terms dd")).to_contain_text([yours, "1,5"])
    expect(page.get_by_text("Wird geladen")).to_be_visible()
    assert_accessible(page)

    # The host comes from the home page, and must not be greeted as the guest.
    page.goto(match.url, referer=f"{server.url}/")
    expect(page.get_by_text("Wird geladen")).to_be_visible()
    expect(page.locator(".terms")).to_have_count(0)
