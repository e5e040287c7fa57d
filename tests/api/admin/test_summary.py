"""Tests the answer to "Was my game fair?", and that the admin's search and errors speak German."""

import html
import re

import pytest

from app.admin.summary import _absences
from tests.support.admins import operate
from tests.support.matches import Match, ok
from tests.support.servers import wait_until


def sentences(admin, match, language="en"):
    listed = re.search(f'<ul lang="{language}".*?</ul>', admin.page(f"/games/{match.id}").text, re.DOTALL)
    return [html.unescape(each) for each in re.findall("<li>(.*?)</li>", listed[0])]


def test_the_summary_tells_dice_luck_connections_and_the_admins_steps(admin):
    match = admin.server.match()
    with match.socket("white"):
        wait_until(lambda: any(item["kind"] == "connect" for item in admin.details(match)["timeline"]))
        match.play("pass save draw")
    wait_until(lambda: admin.details(match)["summary"]["sides"]["white"]["disconnections"])
    ok(admin.take(match, "reveal"))
    assert "worked out once the game is over" in " ".join(sentences(admin, match))
    match.play("pass save roll")
    ok(match.post("white", "resign"))
    wait_until(lambda: ok(match.post(None, "analysis"))["status"] == "done")

    sides = admin.details(match)["summary"]["sides"]
    assert (sum(sides["black"]["faces"]), sum(sides["white"]["faces"])) == (1, 0)
    verdict, white, black, *rest = sentences(admin, match)
    assert verdict.startswith("The dice and cards are in order. 1 roll and")
    assert white.startswith("White (Fox) had 0 rolls") and "luck" in white and "luck" in black
    assert rest[0].startswith("White (Fox) left the page or lost the connection once")
    assert rest[1:3] == ["The server ran the whole time.", "Nobody asked for a hint."]
    assert rest[3].startswith("An admin, at") and rest[3].endswith("Revealed the hands.")
    assert sentences(admin, match, "de")[0].startswith("Würfel und Karten sind in Ordnung. 1 Wurf und")
    assert verdict in operate(admin.server.database_url, "show", match.id)


def test_dice_that_the_seed_does_not_give_are_called_a_fault_in_both_languages(admin):
    match = admin.server.match()
    match.script("die:3 die:3 die:3 die:3 die:3 die:3")
    match.play("pass save roll " * 6)
    assert sentences(admin, match)[0].startswith("The check has found a fault. Action")
    assert sentences(admin, match, "de")[0].endswith("folgt nicht aus dem Seed.")


def test_an_absence_lasts_from_the_last_socket_to_the_next_and_counts_only_during_the_game():
    moments = {
        1: "connect",
        2: "disconnect",
        11: "connect",
        12: "connect",
        13: "disconnect",
        20: "disconnect",
    }
    moments |= {25: "connect", 90: "disconnect", 101: "connect", 102: "disconnect"}
    timeline = [{"at": at, "kind": kind, "by": "white"} for at, kind in moments.items()]
    assert list(_absences(timeline, "white", 10, 100)) == [5, 10]


@pytest.mark.parametrize(
    ("name", "searches"),
    [
        ("Zoë Müllerxq", ["Muellerxq", "MÜLLERXQ", "zoe mullerxq"]),
        ("Samuel Koehlerxq", ["Köhlerxq", "samuel köhlerxq"]),
    ],
)
def test_a_name_is_found_in_either_spelling_of_its_umlauts(admin, fox, name, searches):
    match = Match.invite(admin.server, name=name)
    ok(fox.request("PATCH", "/api/me", json={"name": name}))
    assert [admin.find(q=each) for each in searches] == [[match.id]] * len(searches)
    assert [each["id"] for each in ok(admin.get("players", q=searches[0]))["players"]] == [fox.id]


def test_the_computer_is_found_by_its_level_in_either_language(admin):
    match = Match.invite(admin.server, name="Levelseeker", computer=1)
    for text, found in (
        ("Stufe 1", True),
        ("level 1", True),
        ("Computer, Stufe 1", True),
        ("Stufe 2", False),
    ):
        assert admin.find(q=f"levelseeker {text}") == [match.id] * found


def test_no_german_error_has_english_in_it(admin, fox):
    match = Match.invite(admin.server)
    german = {"headers": {"Accept-Language": "de"}}
    form = {"csrf": re.search('name="csrf" value="(.*?)"', admin.page().text)[1]}
    paths = [
        "games?from=gestern",
        "games?from=2025-02-01&to=2025-01-01",
        "games?sort=x",
        "games?zone=Mars",
        "games?x=1",
    ]
    paths += ["games/none", f"games/{match.id}/replay", "audit?before=x", "tournaments?page=0"]
    answers = [admin.browser.get(f"/admin/{path}", **german) for path in paths]
    posts = [f"games/{match.id}/{each}" for each in ("end", "void", "reveal", "rename-seat")]
    posts += [f"players/{fox.id}/silence", "switches/notice"]
    answers += [admin.browser.post(f"/admin/{path}", data=form | {"on": "true"}, **german) for path in posts]
    for answer in answers:
        (problem,) = re.findall('class="notice danger" role="alert">(.*?)</p>', answer.text)
        assert not re.search(r"\b(the|is|give|should|not|input|game)\b|[{}]", problem.lower()), problem
