"""Checks the list and its exports against a plain reading of all games."""

import csv
import io
import json
import secrets
import time
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.admin.wording import ENGLISH
from app.plain_text import search_key
from app.rules.records import record_from_json, verify
from tests.support.matches import Match, ok, refusal


def pages_of(admin, direction="next", **criteria):
    cursor = {"next": "after", "previous": "before"}[direction]
    while True:
        page = ok(admin.get("games", **criteria))
        yield page
        if direction not in page:
            return
        criteria[cursor] = page[direction]


def all_found(admin, **criteria):
    return [game for page in pages_of(admin, limit=500, **criteria) for game in page["games"]]


def ids(games):
    return [game["id"] for game in games]


def day_of(game):
    return datetime.fromtimestamp(game["created_at"] / 1000, UTC).date().isoformat()


def outcome_of(game):
    result = game.get("result", {"reason": "aborted"})
    return result.get("winner", None if result["reason"] in ("aborted", "admin") else "draw")


def fits(game, criteria):
    names = [
        search_key(player["name"] or ("computer" in player and ENGLISH.player(game["players"], color)) or "")
        for color, player in game["players"].items()
    ]
    tests = {
        "q": lambda text: all(any(search_key(word) in name for name in names) for word in text.split()),
        "status": lambda status: game["status"] == status,
        "result": lambda outcome: outcome_of(game) == outcome,
        "reason": lambda reason: game.get("result", {}).get("reason") == reason,
        "from": lambda day: day_of(game) >= day,
        "to": lambda day: day_of(game) <= day,
    }
    return all(tests[name](value) for name, value in criteria.items())


def test_every_filter_finds_exactly_its_games(admin):
    everything = all_found(admin)
    early, late = day_of(everything[900]), day_of(everything[400])
    # "o" has more hits than are looked up in the index of names; the other texts have fewer.
    searches = [{"q": text} for text in ("Fox", "MULLER", "ë mül", "мАр", "o", "ka", "fox o")]
    searches += [{"status": status} for status in ("waiting", "playing", "over")]
    searches += [{"result": outcome} for outcome in ("white", "black", "draw")]
    searches += [{"reason": "aborted"}, {"from": late}, {"to": early}, {"from": late, "to": late}]
    searches += [{"q": text, "result": "black", "from": early, "to": late} for text in ("o", "owl")]
    for criteria in searches:
        expected = [game for game in everything if fits(game, criteria)]
        assert 0 < len(expected) < len(everything), criteria
        assert all_found(admin, **criteria) == expected, criteria


@pytest.mark.parametrize(
    ("sort", "field", "descending"),
    [
        ("newest", "created_at", True),
        ("oldest", "created_at", False),
        ("ended", "ended_at", True),
        ("longest", "turn_number", True),
    ],
)
def test_pages_follow_the_order_both_ways(admin, sort, field, descending):
    games = [game for game in all_found(admin, q="fox") if field == "created_at" or game["status"] == "over"]
    forwards = list(pages_of(admin, q="fox", sort=sort, limit=17))
    expected = sorted(games, key=lambda game: (game[field], game["id"]), reverse=descending)
    assert len(forwards) > 2 and "previous" not in forwards[0]
    assert [game for page in forwards for game in page["games"]] == expected
    backwards = pages_of(admin, "previous", q="fox", sort=sort, limit=17, before=forwards[-1]["previous"])
    assert list(backwards) == forwards[-2::-1]


def test_a_new_game_is_found_by_id_link_and_both_names(admin):
    tag = secrets.token_hex(4)
    match = Match.invite(admin.server, name=f"100%_ {tag} 王小明")
    assert admin.find(q=f"%_ {tag}") == admin.find(q=tag, status="waiting") == [match.id]
    match.join(name=f"Straße{tag}")
    seat_link = f"{match.url}#seat={match.tokens['white']}"
    for text in (
        f" {match.id} ",
        seat_link,
        f"Play me: {match.url}?language=de",
        f"{tag} 王小",
        f"STRASSE{tag}",
    ):
        assert admin.find(q=text) == [match.id], text
    assert admin.find(q=f"1%{tag}") == admin.find(q=tag, status="waiting") == []
    assert match.tokens["white"] not in admin.browser.get("/admin/games", params={"q": seat_link}).text


def test_a_game_is_found_by_what_the_list_shows_of_its_players(admin):
    tag = secrets.token_hex(4)
    match = Match.invite(admin.server, name=f"Ada {tag}")
    match.join(name="Otto")
    for text in (f"Ada {tag} Otto", f"otto vs {tag}", f"{tag} gegen Otto"):
        assert admin.find(q=text) == [match.id], text
    assert admin.find(q=f"{tag} Bea") == []
    alone = Match.invite(admin.server, name=f"{tag} 1", computer=2)
    assert alone.id in admin.find(q="Computer")
    for text in ("Computer", "Computer, level 2", "Computer, Stufe 2"):
        assert admin.find(q=f"{tag} {text}") == [alone.id], text
    assert admin.find(q=f"{tag} Computer, level 1") == []


def test_idle_games_are_those_that_run_and_have_not_changed(admin):
    fresh, week_ago = admin.server.match(), (time.time() - 7 * 86400) * 1000
    running = all_found(admin, status="playing")
    idle = [game for game in running if game["updated_at"] < week_ago]
    assert idle and all_found(admin, idle="week") == idle
    assert fresh.id in ids(running) and fresh.id not in ids(all_found(admin, idle="hour"))


def test_the_chat_is_searched_whatever_its_case_and_accents(admin):
    tag, matches = secrets.token_hex(4), [admin.server.match() for _ in range(3)]
    for match in matches:
        ok(match.post("white", "chat", id="1", text=f'Du "Ärger" {tag}!'))
    ok(admin.take(matches[0], "remove-message", message=matches[0].events()[-1]["n"]))
    pages = list(pages_of(admin, chat=f'arger" {tag.upper()}', limit=1))
    assert [ids(page["games"]) for page in pages] == [[matches[2].id], [matches[1].id]]
    assert pages[0]["games"][0]["message"] == f'Du "Ärger" {tag}!'
    assert admin.find(chat=tag, q=matches[1].id) == [matches[1].id]
    assert admin.find(chat=tag, status="over") == admin.find(chat='"type"') == []


def test_days_and_times_are_those_of_the_admins_zone(admin):
    game, zone = all_found(admin, status="over")[50], "Pacific/Kiritimati"
    there = datetime.fromtimestamp(game["created_at"] // 1000, ZoneInfo(zone))
    day = there.date().isoformat()
    found = all_found(admin, zone=zone, to=day, **{"from": day})
    assert game in found
    assert {datetime.fromtimestamp(each["created_at"] / 1000, ZoneInfo(zone)).date() for each in found} == {
        there.date()
    }
    cookies = f"zone={zone}; language=de; {admin.cookie}"
    page = admin.browser.get("/admin/games", params={"q": game["id"]}, headers={"Cookie": cookies}).text
    assert f"{there:%Y-%m-%d %H:%M}" in page and "Partien" in page


@pytest.mark.parametrize(
    "bad",
    [
        {"status": "done"},
        {"from": "31.01.2025"},
        {"from": "2025-02-01", "to": "2025-01-01"},
        {"limit": "0"},
        {"limit": "²"},
        {"after": "9" * 30 + ".a"},
        {"q": "a\0"},
        {"q": "x" * 501},
        {"sort": "name"},
        {"idle": "1"},
        {"zone": "../etc"},
        {"chat": "a\0"},
        {"player": "Fox"},
    ],
)
def test_a_bad_search_is_refused_by_name(admin, bad):
    for path in ("games", "games.csv"):
        answer = admin.get(path, **bad)
        assert refusal(answer) == (422, "invalid_request")
        assert next(iter(bad)) in answer.json()["error"]["message"]
    page = admin.browser.get("/admin/games", params=bad)
    assert page.status_code == 422 and 'role="search"' in page.text


def test_the_csv_is_the_whole_filtered_list(admin):
    answer = admin.get("games.csv", result="white", sort="oldest")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"), newline="")))
    games = all_found(admin, result="white", sort="oldest")
    assert answer.content.startswith(b"\xef\xbb\xbf") and len(rows) > 500
    assert [(row["id"], row["result"], int(row["turns"])) for row in rows] == [
        (game["id"], "white", game["turn_number"]) for game in games
    ]


def test_names_and_notes_stay_text_in_pages_and_in_the_csv(admin):
    match = Match.invite(admin.server, name='=1+1,"x"')
    match.join(name="<i>a;@SUM(1)")
    ok(match.post("white", "chat", id="1", text="</q><i>hello"))
    ok(admin.take(match, "end", note="-2+3 <i>"))
    (row,) = csv.DictReader(io.StringIO(admin.get("games.csv", q=match.id).text, newline=""))
    assert (row["white"], row["black"], row["note"]) == ('\'=1+1,"x"', "<i>a;'@SUM(1)", "'-2+3 <i>")
    for path in ("/games?q=<i>", f"/games/{match.id}", f"/games/{match.id}/delete", "/audit"):
        text = admin.page(path).text
        assert "&lt;i&gt;" in text and "<i>" not in text, path


def test_the_json_lines_are_the_records_of_finished_games(admin):
    # Only the saved games have this syllable. Other tests put random hex digits into their players' names.
    answer = admin.get("games.jsonl", q="zu")
    records = [json.loads(line) for line in answer.text.splitlines()]
    assert answer.headers["transfer-encoding"] == "chunked" and len(records) > 50
    assert ids(records) == ids(all_found(admin, q="zu", status="over"))
    assert records[0] == ok(admin.server.http.get(f"/api/games/{records[0]['id']}/record"))
    assert all(verify(record_from_json(record)).proven for record in records)
    assert refusal(admin.get("games.jsonl", status="playing")) == (422, "invalid_request")


def test_the_overview_agrees_with_the_games_after_endings_and_deletions(admin):
    ok(admin.take(admin.server.match(), "end", winner="black", note="Agreed"))
    ok(admin.take(Match.invite(admin.server), "end", note="Spam"))
    ok(admin.take(Match(admin.server, admin.find(sort="longest")[0], {}), "delete"))
    games, figures = all_found(admin), ok(admin.get("overview"))
    lengths = sorted(game["turn_number"] for game in games if outcome_of(game))
    records = [json.loads(line) for line in admin.get("games.jsonl").text.splitlines()]
    actions = Counter(action for record in records for action in record["actions"])
    days = Counter(map(day_of, games))
    assert Counter(figures["games"]) == Counter(game["status"] for game in games)
    assert Counter(figures["results"]) == Counter(filter(None, map(outcome_of, games)))
    assert Counter(figures["reasons"]) == Counter(
        game["result"]["reason"] for game in games if "result" in game
    )
    assert figures["per_day"] == {day: days[day] for day in sorted(days)[-30:]}
    assert figures["length"]["median"] == lengths[(len(lengths) - 1) // 2]
    assert figures["length"]["bins"][1] == sum(11 <= turns <= 20 for turns in lengths)
    assert sum(figures["length"]["bins"]) == len(lengths)
    assert figures["die"]["faces"] == [actions[f"die:{face}"] for face in range(1, 7)]
