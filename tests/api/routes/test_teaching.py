import html
import re

import pytest

from app.rules.model.options import OPTIONS
from app.words import WORDS
from tests.support.matches import ok, refusal


@pytest.mark.parametrize("language", WORDS)
def test_one_page_lists_every_ruling_and_the_rules_credit_the_author(server, language):
    words = WORDS[language]
    page = html.unescape(server.http.get("/rules/rulings", headers={"Accept-Language": language}).text)
    marked = re.findall(r"<li>\s*<span>(.*?)</span>", page)
    rulings = [text for key, text in words.items() if key.startswith("rules.ruling.") and "@" not in key]
    assert sorted(marked) == sorted(rulings)
    assert len(marked) == 21
    switches = {name for name, kind in OPTIONS.items() if kind.name == "switch"}
    assert set(re.findall(r'"rules-switch" href="#(\w+)"', page)) == {*switches, "traitor_start"}
    assert "Klaus Thalhammer" in words["rules.credit"]
    assert words["rules.credit"] in html.unescape(
        server.http.get("/rules", params={"language": language}).text
    )


def test_the_rules_page_follows_the_rules_in_its_link(server):
    def page(**query):
        paths = ("/rules", "/rules/summary", "/rules/rulings")
        return html.unescape("".join(server.http.get(path, params=query).text for path in paths))

    changed = page(rules="saving=5,white_money=0,traitor_start=b2,card_seven_overflows,unlimited_supply")
    for text in (
        "save 5 money",
        "White has 0 money",
        '"at": "b2"',
        "is taken off your opponent",
        "<td>∞</td>",
    ):
        assert text in changed
        assert text not in page()
    assert "costs your opponent nothing" not in changed
    assert not re.search(r"\{\w+\}", changed + page())
    for query in ({"rules": "no queens"}, {"rules": "saving=0"}, {"edition": "9"}, {"edition": "x"}):
        assert "house rules that do not exist" in page(**query)


def test_the_guided_game_needs_no_seat_and_keeps_nothing(server):
    def ask(*actions):
        return ok(server.http.post("/api/tutorial", json={"actions": actions}))

    first = ask()
    assert first["lesson"]["actions"] == [f"P@{file}2" for file in "abcdefgh"]
    assert ask("P@c2", "save")["frames"][-1]["view"]["position"]["white"]["money"] == 4
    assert ask() == first


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"actions": ["P@e5"]}, "illegal_action"),
        ({"actions": ["P@e2", "save", "roll", "die:6"]}, "illegal_action"),
        ({"actions": [""]}, "illegal_action"),
        ({"actions": ["pass"]}, "invalid_request"),
        ({"actions": ["pass"] * 14}, "invalid_request"),
        ({"actions": ["x" * 17]}, "invalid_request"),
        ({"actions": "P@e2"}, "invalid_request"),
        ({"moves": []}, "invalid_request"),
    ],
)
def test_bad_actions_are_refused(server, body, code):
    assert refusal(server.http.post("/api/tutorial", json=body)) == (422, code)
