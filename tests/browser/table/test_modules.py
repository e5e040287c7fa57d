"""Calls the modules for names, results and play time directly, in a page."""

import pytest

from tests.browser.modules import import_module

CHARACTERS = ["e\u0301", "👩🏽‍🚀", "👨‍👩‍👧‍👦", "🇦🇹", "1️⃣", "क्षि", "น้ำ", "\u1112\u1161\u11ab", "𠮷"]


@pytest.fixture
def page(server, open_page):
    return open_page(server.url, stopped_time=True)


def test_names_stay_apart_and_results_are_worded_truly(page):
    naming = import_module(page, "naming.js")

    def call(function, white, black, first=None):
        game = {"players": {"white": {"name": white}, "black": {"name": black}}}
        arguments = [first, game] if first else [game, "white"]
        return naming.evaluate(f"(naming, values) => naming.{function}(...values)", arguments)

    def outcome(white, black, **result):
        return call("resultWords", white, black, {"reason": "admin", **result})["outcome"]

    assert outcome("Alexander Meier", "Alexander Meister", winner="black") == "Alexander Meister wins"
    assert outcome("Alex", "alex.", winner="white") == "Alex (White) wins"
    assert outcome("x" * 25 + "a", "x" * 25 + "b", winner="black") == "x" * 14 + "… (Black) wins"
    assert outcome("Fox", "Owl") == "No winner"
    assert outcome("Fox", "Owl", reason="agreement") == "Draw"
    assert call("shortName", "Alexander Meier", "Alexander Meister") == "Alexande… (White)"
    for character in CHARACTERS:
        assert call("shortName", character * 15, "Owl") == character * 13 + "…"


def test_play_time_stands_still_for_as_long_as_the_server_holds_it(page):
    readings = import_module(page, "net/play-time.js").evaluate("""({ createPlayTime }) => {
      const time = createPlayTime();
      time.sync(50_000, 0);
      now += 400;
      time.sync(50_100, 0, 1500);
      return [0, 1000, 500, 700].map((step) => { now += step; return time.now(); });
    }""")
    assert readings == [50_100, 50_100, 50_100, 50_800]
