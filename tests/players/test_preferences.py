"""A player's settings and puzzle progress reach all their devices, and nobody else."""

import pytest

from app.players.preferences.service import MAX_PREFERENCES
from app.study.puzzles.collection import all_puzzles
from tests.support.admins import tables_with
from tests.support.matches import ok, refusal
from tests.support.players import Player

PREFERENCES, PUZZLES = "/api/me/preferences", "/api/me/puzzles"
FIRST, SECOND, THIRD = list(all_puzzles())[:3]
PAST_DAY = 20_500


def patch(player, path, **body):
    return player.request("PATCH", path, json=body)


def test_a_change_leaves_the_other_settings_and_reaches_the_other_device(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    terms = {"clock": {"initial": 180, "increment": 2}, "note": "größer\0🦊"}
    ok(patch(fox, PREFERENCES, sound=False, terms=terms))
    assert ok(patch(fox.add_device(), PREFERENCES, sound=True)) == {"sound": True, "terms": terms}
    assert ok(fox.get(PREFERENCES)) == {"sound": True, "terms": terms}
    assert ok(owl.get(PREFERENCES)) == {}
    assert refusal(each_server.http.get(PREFERENCES)) == (401, "no_key")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"two words": 1}, "invalid_request"),
        ({"terms": "x" * 1000}, "invalid_request"),
        ({"a" * (1 + n % 25) + "bc"[n // 25]: n for n in range(MAX_PREFERENCES)}, "too_large"),
    ],
)
def test_a_change_beyond_the_limits_changes_nothing(server, body, code):
    fox = Player.create(server)
    ok(patch(fox, PREFERENCES, sound=False))
    assert refusal(patch(fox, PREFERENCES, sound=True, **body))[1] == code
    assert ok(fox.get(PREFERENCES)) == {"sound": False}


def test_a_solved_puzzle_stays_solved_and_nothing_unknown_is_kept(each_server):
    fox = Player.create(each_server)
    ok(patch(fox, PUZZLES, outcomes={FIRST: "solved", SECOND: "missed"}, days=[PAST_DAY]))
    news = {"outcomes": {FIRST: "missed", SECOND: "due", "gone": "solved"}, "days": [PAST_DAY, 10**12]}
    assert ok(patch(fox.add_device(), PUZZLES, **news)) == {
        "outcomes": {FIRST: "solved", SECOND: "due"},
        "days": [PAST_DAY],
    }


def test_a_merge_joins_both_a_download_holds_them_and_an_erasure_removes_them(each_server):
    fox, twin = Player.create(each_server), Player.create(each_server)
    ok(patch(fox, PREFERENCES, theme="dark"))
    ok(patch(twin, PREFERENCES, theme="light", sound=False))
    ok(patch(fox, PUZZLES, outcomes={FIRST: "solved", SECOND: "missed"}, days=[PAST_DAY]))
    ok(patch(twin, PUZZLES, outcomes={FIRST: "missed", THIRD: "solved"}, days=[PAST_DAY - 1, PAST_DAY]))
    code = ok(fox.post("/api/me/codes"))["code"]
    ok(each_server.http.post("/api/me/devices", json={"code": code, "key": twin.key, "merge": True}))

    download = ok(twin.get("/api/me/export"))
    assert download["preferences"] == {"theme": "dark", "sound": False}
    assert download["puzzles"] == {
        "outcomes": {FIRST: "solved", SECOND: "missed", THIRD: "solved"},
        "days": [PAST_DAY - 1, PAST_DAY],
    }
    ok(fox.request("DELETE", "/api/me"))
    for each in (fox, twin):
        assert not tables_with(each_server.database_url, each.id)
