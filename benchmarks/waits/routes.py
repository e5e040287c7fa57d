"""Times the routes and the pages, each called alone."""

import time
from functools import partial
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.browser.support import launch_chromium

from .comparing import Comparison, Side

PAGES = (
    *("/", "/g/{game}", "/t/{tournament}", "/p/{player}", "/me", "/watch", "/leaderboard", "/tournaments"),
    *("/rules", "/learn", "/puzzles", "/analysis", "/replay", "/editor", "/balance"),
    *(
        "/admin",
        "/admin/games",
        "/admin/games/{game}",
        "/admin/games/{game}/replay",
        "/admin/players/{player}",
    ),
)
READINGS = (
    *("/api/lobby", "/api/watch", "/api/leaderboard", "/api/puzzles", "/api/me/games", "/api/me/opponents"),
    *("/api/players/{player}/results", "/api/games/{game}", "/api/games/{game}/events"),
    *("/api/games/{long}/history", "/api/games/{long}/record", "/api/games/{long}/record.txt"),
    *(
        "/api/games/{long}/position?turn=99",
        "/api/tournaments/{tournament}",
        "/api/tournaments/{tournament}/boards",
    ),
    *("/api/tournaments/{tournament}/table.csv", "/api/tournaments/{tournament}/records.jsonl"),
    *("/admin/api/games/{game}", "/admin/api/games/{game}/history", "/openapi.json"),
)
_DOWNLOADS = ("/api/me/export", "/admin/api/games.jsonl", "/admin/api/games.csv")
LARGE_QR_CODE = {"text": "https://chess.example.org/" + "ä" * 370}


def sendings(side: Side) -> dict[str, Any]:
    """Returns a large body for each route that works something out and stores nothing."""
    record = side.ask("GET", "/api/games/{game}/record").json()
    return {
        "/api/qr": LARGE_QR_CODE,
        "/api/replays": record,
        "/api/analysis": {
            "actions": record["actions"][:-1],
            "since": len(record["actions"]),
            "search": False,
        },
        "/api/positions/check": {},
        "/api/tutorial": {},
    }


def _erase(side: Side) -> None:
    side.ask("DELETE", "/api/me")


def _until_erased(side: Side) -> None:
    while side.http.get(f"/api/players/{side.club.player}").is_success:
        time.sleep(0.05)


def _analyse(side: Side) -> None:
    path = side.path("/api/games/{long}/analysis")
    while side.ask("POST", path).status_code == 202:
        time.sleep(0.02)


def _start_a_game(side: Side) -> None:
    side.ask("POST", "/api/games", json={"computer": 1, "color": "white"})


def routes(it: Comparison) -> None:
    for path in (*PAGES, *READINGS):
        it.time(f"`GET {path}`", partial(Side.ask, method="GET", pattern=path))
    for path, body in sendings(it.sides[1]).items():
        it.time(f"`POST {path}`", partial(Side.ask, method="POST", pattern=path, json=body))
    moments = iter(range(50, 100))
    it.time(
        "a moment's picture", lambda side: side.ask("GET", f"/pictures/games/{{game}}.png?at={next(moments)}")
    )
    it.time("a game against the computer starts", _start_a_game)
    for path in _DOWNLOADS:
        it.time(f"`GET {path}`", partial(Side.ask, method="GET", pattern=path), 2)
    # These come last, since they keep the computer busy.
    actions = it.sides[1].ask("GET", "/api/games/{game}/record").json()["actions"]
    lines = ({"actions": actions[:length]} for length in range(100, 300, 7))
    it.time("the analysis board's search", lambda side: side.ask("POST", "/api/analysis", json=next(lines)))
    it.time("the coach's analysis of the long game", _analyse, 1)
    it.time("`GET /api/me/progress`", partial(Side.ask, method="GET", pattern="/api/me/progress"))


def erasure(it: Comparison) -> None:
    it.time("the erasure answers", _erase, 1)
    it.time("the erasure then finishes", _until_erased, 1)


def _visit(side: Side, browser: Browser, path: str) -> float:
    """Returns the time until a browser with an empty cache has loaded the page and then been idle once."""
    side.ask("GET", path)
    with browser.new_context(base_url=str(side.http.base_url), service_workers="block") as context:
        site = str(side.http.base_url)
        context.add_cookies(
            [{"name": name, "value": value, "url": site} for name, value in side.http.cookies.items()]
        )
        page = context.new_page()
        page.goto(side.path(path))
        return float(
            page.evaluate("new Promise((done) => requestIdleCallback(() => done(performance.now())))")
        )


def pages(it: Comparison) -> None:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for path in PAGES:
            it.measure(f"`{path}` in Chromium", partial(_visit, browser=browser, path=path), 3)
