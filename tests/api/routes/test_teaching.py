import html
import re

import pytest

from app.api.pages.words import WORDS
from tests.support.matches import ok, refusal


@pytest.mark.parametrize("language", WORDS)
def test_the_rules_page_marks_every_ruling_and_credits_the_author(server, language):
    words = WORDS[language]
    page = html.unescape(server.http.get("/rules", headers={"Accept-Language": language}).text)
    marked = re.findall(rf">{words['rules.ruling']}</a> <span>(.*?)</span>", page)
    assert sorted(marked) == sorted(text for key, text in words.items() if key.startswith("rules.ruling."))
    assert len(marked) == 19
    assert "Klaus Thalhammer" in words["rules.credit"]
    assert words["rules.credit"] in page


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
