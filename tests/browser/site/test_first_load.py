"""What an empty browser has to fetch before it can play."""

import pytest

from tests.browser.home.driver import expect_table
from tests.browser.support import seat_url

BUDGET_BYTES = 150_000


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_table_is_light_all_from_this_server_and_asked_for_at_once(server, open_page, locale):
    match = server.match(clock={"initial": 600, "increment": 10})
    page = open_page(locale=locale)
    responses = []
    page.on("response", lambda response: responses.append(response))
    markup = page.goto(seat_url(server.url, match.id, match.tokens["white"])).text()
    expect_table(page)
    page.wait_for_load_state("networkidle")

    sizes = {response.url: response.request.sizes()["responseBodySize"] for response in responses}
    assert [url for url in sizes if not url.startswith(f"{server.url}/")] == []
    assert 0 < sum(sizes.values()) <= BUDGET_BYTES, sorted(sizes.items(), key=lambda pair: -pair[1])
    code = [url.removeprefix(server.url) for url in sizes if url.endswith((".js", ".css", ".json"))]
    assert [path for path in code if path not in markup] == [], "found only after another file had arrived"
