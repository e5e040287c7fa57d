"""Tests how a record that someone brings is compared with the stored game."""

import json
import shutil
from datetime import datetime, timedelta, timezone

import pytest

from app.rules.records import read_record, write_text
from tests.releases.test_releases import each_release
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok
from tests.support.players import Player

SAME = ("same", [])
RENAMED = ("same", ["players"])
MOVED = ("differs", ["sides", "players"])


def compared(server, content):
    answer = ok(server.http.post("/api/replays?partial=true", content=content))
    return answer["stored"], answer["differences"]


def in_both_forms(server, document):
    content = json.dumps(document).encode()
    answer = compared(server, content)
    assert compared(server, write_text(read_record(content)).encode()) == answer
    return answer


def resigned(match):
    match.play("P@e2 save")
    ok(match.post("white", "resign"))
    return ok(match.get(None, "record"))


def named(white, black):
    return {"players": {"white": {"name": white}, "black": {"name": black}}}


def test_every_change_is_found_in_both_forms(server):
    true = resigned(Match.start(server, clock={"initial": 600, "increment": 5}, entropy="x7"))
    fairness, players = true["fairness"], true["players"]
    for change, part in (
        ({"hints_used": 1}, "hints"),
        ({"clock": {"initial": 60, "increment": 5}}, "clock"),
        ({"clock": {"initial": 600}}, "clock"),
        ({"clock": {"days": 3}}, "clock"),
        ({"clock": {}}, "clock"),
        *(({date: "2001-02-03T04:05:06Z"}, "dates") for date in ("created_at", "started_at", "ended_at")),
        ({"players": players | {"black": {"name": "Owl", "computer": 4}}}, "computer"),
        ({"result": true["result"] | {"note": "Fox cheated"}}, "note"),
        ({"fairness": fairness | {"seed": "0" * 64}}, "seed"),
        ({"fairness": fairness | {"commitment": "0" * 64}}, "commitment"),
        ({"fairness": fairness | {"entropy": {"white": "x7", "black": "q2"}}}, "entropy"),
        ({"fairness": fairness | {"entropy": {"white": "", "black": ""}}}, "entropy"),
    ):
        assert in_both_forms(server, true | change) == ("differs", [part]), change


def test_what_is_left_out_is_not_compared(server):
    match = Match.start(server, clock={"initial": 600, "increment": 5}, entropy="x7")
    true = resigned(match)
    for field in ("players", "clock", "created_at", "started_at", "ended_at", "fairness"):
        assert in_both_forms(server, true | {field: None}) == SAME, field
    assert compared(server, f"Game: {match.id}\n1. P@e2 save\nResult: White resigns") == SAME


def test_an_untimed_game_has_no_clock(server):
    true = resigned(Match.start(server))
    assert in_both_forms(server, true | {"clock": {}}) == SAME
    assert in_both_forms(server, true | {"clock": {"days": 1}}) == ("differs", ["clock"])


def test_a_date_may_be_coarser_or_in_another_zone(server):
    true = resigned(Match.start(server))
    end = datetime.fromisoformat(true["ended_at"])
    abroad = end.astimezone(timezone(timedelta(hours=-9, minutes=-30)))
    for text in (
        *(end.strftime(form) for form in ("%Y", "%Y-%m", "%Y-%m-%d", "%Y.%m.%d", "%Y-%m-%d %H:%M UTC")),
        true["ended_at"].lower(),
        end.isoformat(timespec="milliseconds"),
        abroad.isoformat(timespec="minutes"),
    ):
        assert in_both_forms(server, true | {"ended_at": text}) == SAME, text
    for text in (
        (end + timedelta(seconds=1)).isoformat(),
        f"{end - timedelta(days=1):%Y-%m-%d}",
        f"{abroad:%Y-%m-%d %H:%M}",
        f"{end:%Y-%m-%d %H:%M}+99:00",
        "yesterday",
    ):
        assert in_both_forms(server, true | {"ended_at": text}) == ("differs", ["dates"]), text


def test_the_computer_its_level_and_hints_cannot_be_hidden(server):
    match = Match.start(server, computer=1)
    ok(match.post("white", "hint", version=match.view()["version"]))
    true = resigned(match)
    assert in_both_forms(server, true) == in_both_forms(server, true | {"players": None}) == SAME
    fox, computer = true["players"].values()
    for change, parts in (
        ({"hints_used": None}, ["hints"]),
        ({"players": {"white": fox, "black": computer | {"computer": 4}}}, ["computer"]),
        (named("Fox", ""), ["computer"]),
        (named("Fox", "Magnus"), ["players", "computer"]),
        ({"players": {"white": computer, "black": fox}}, ["sides", "players", "computer"]),
    ):
        assert in_both_forms(server, true | change) == ("differs", parts), change


def test_a_name_may_be_another_but_not_on_the_other_side(server):
    true = resigned(Match.start(server))
    for names in (("Owl", "Fox"), ("owl", "FOX"), ("Cat", "Fox"), ("Owl", "")):
        assert in_both_forms(server, true | named(*names)) == MOVED, names
    assert in_both_forms(server, true | {"players": {"black": {"name": "Fox"}}}) == MOVED
    for names in (("Cat", "Owl"), ("Cat", "Dog"), ("", ""), ("Fox", "Fox")):
        assert in_both_forms(server, true | named(*names)) == RENAMED, names


@pytest.mark.parametrize(
    "names", [("Cat", "Owl"), ("Owl", "Owl"), ("Fox", "Fox"), ("Cat", "Dog"), ("Cat", "Fox")], ids="-".join
)
def test_a_download_outlives_renames(server, names):
    fox, owl = Player.create(server, "Fox"), Player.create(server, "Owl")
    match = fox.play(owl)
    earlier = resigned(match)
    for player, name in zip((fox, owl), names, strict=True):
        ok(player.request("PATCH", "/api/me", json={"name": name}))
    assert in_both_forms(server, earlier) == RENAMED
    swapped = ok(match.get(None, "record")) | named(*reversed(names))
    assert in_both_forms(server, swapped) == (SAME if names[0] == names[1] else MOVED)


def test_a_download_outlives_an_erasure_that_changes_the_admins_note(start_server):
    server = start_server(env=ADMIN_ON)
    fox = Player.create(server, "Fox")
    match = fox.play(Player.create(server, "Owl"))
    ok(AdminClient(server).take(match, "end", note="Fox was rude"))
    true = ok(match.get(None, "record"))
    reworded = true | {"result": true["result"] | {"note": "Owl was rude"}}
    assert in_both_forms(server, reworded) == ("differs", ["note"])
    ok(fox.request("DELETE", "/api/me"))
    assert in_both_forms(server, true) == ("same", ["note", "players"])
    assert in_both_forms(server, true | named("Owl", "Fox"))[0] == "differs"


@each_release
def test_the_records_of_each_release_are_those_of_its_games(release, start_server, tmp_path):
    shutil.copy(release / "games.sqlite", tmp_path / "games.db")
    server = start_server(database_url=f"sqlite:///{tmp_path}/games.db")
    records = sorted(release.glob("*record.*"))
    assert records
    for path in records:
        assert compared(server, path.read_bytes()) == SAME, path.name
