"""Tests tournaments that start by their date, and their repeats."""

import csv
import io
from contextlib import ExitStack

import pytest
from icalendar import Calendar

from tests.support.matches import ok, refusal
from tests.support.players import Player
from tests.support.push_service import PushService
from tests.support.servers import wait_until
from tests.support.tournaments import SETTINGS, Tournament

HOUR = 3600


def in_seconds(server, seconds):
    return ok(Player.create(server).get("/api/me/games"))["time"] + 1000 * seconds


def dated(server, players, seconds=HOUR, **settings):
    return Tournament(server, players, starts_at=in_seconds(server, seconds), **settings)


def paired(pairings):
    return {each[color] for each in pairings for color in ("white", "black")}


def news_for(player):
    return [each["news"] for each in ok(player.get("/api/me/games")).get("tournaments", [])]


@pytest.fixture
def arrive():
    with ExitStack() as stack:
        yield lambda *players: [stack.enter_context(each.follow("me")) for each in players]


def test_a_tournament_of_days_starts_by_itself_after_a_restart_once_two_have_joined(
    start_server, database_url
):
    server = start_server(database_url=database_url)
    tournament, lonely = (dated(server, count, clock={"days": 3}) for count in (3, 1))
    far = dated(server, 0, 200 * 24 * HOUR)
    server.restart()
    assert tournament.view()["status"] == "waiting"
    server.sleep(2 * HOUR)
    assert len(tournament.round(1)) == 1 and tournament.view()["player_count"] == 3
    assert lonely.view()["status"] == "waiting"
    ok(lonely.post(lonely.newcomer(), "join"))
    assert len(lonely.round(1)) == 1
    server.advance(100 * 24 * HOUR)
    server.sweep()
    assert far.view()["status"] == "waiting"


def test_a_swiss_pairs_who_is_there_and_takes_the_others_when_they_come(each_server, arrive):
    tournament = dated(each_server, 5, system="swiss")
    fox, owl, elk, bee, cat = tournament.players
    arrive(fox, owl)
    each_server.advance(HOUR)
    assert paired(tournament.round(1)) == {fox.id, owl.id}
    arrive(elk, bee)
    tournament.play_round(1)
    assert paired(tournament.round(2)) == {fox.id, owl.id, elk.id, bee.id}
    assert {
        each["id"]: each["withdrawn"] for each in tournament.view()["players"] if "withdrawn" in each
    } == {cat.id: "late"}


def test_a_round_robin_waits_for_two_and_leaves_out_who_is_not_there(each_server, arrive):
    tournament, deserted = dated(each_server, 3), dated(each_server, 2)
    fox, owl, _ = tournament.players
    arrive(fox)
    each_server.advance(HOUR)
    for each in (tournament, deserted):
        assert each.until(lambda view: view.get("gathering"))["can_join"]
    arrive(owl)
    assert paired(tournament.round(1)) == {fox.id, owl.id}
    assert (tournament.view()["player_count"], tournament.view()["round_count"]) == (2, 1)
    each_server.advance(HOUR + 1)
    assert deserted.until(lambda view: view["status"] == "over")["ended_early"] == "nobody_came"
    assert news_for(deserted.players[0]) == ["called_off"]


def test_after_an_outage_the_pages_get_time_to_connect_again(start_server, arrive):
    server = start_server()
    tournament = dated(server, 3)
    arrive(*tournament.players[:2])
    server.sleep(HOUR)
    tournament.until(lambda view: view.get("gathering"))
    arrive(tournament.players[2])
    assert tournament.until(lambda view: view["rounds"])["player_count"] == 3


def test_everyone_is_reminded_and_told_of_the_end(start_server):
    with PushService() as service:
        server = start_server(env=service.environment)
        tournament = dated(server, 2)
        fox, host = tournament.players[0], tournament.organiser
        assert host.post("/api/me/push", **service.subscription("phone")).status_code == 204
        assert news_for(fox) == []
        server.advance(HOUR - 14 * 60)
        wait_until(lambda: news_for(fox) == ["soon"])
        service.messages("phone", 1)
        tournament.organise("start").play_round(1)
        assert news_for(fox) == news_for(host) == ["over"]
        told = service.messages("phone", 2)
    assert [each["body"] for each in told] == [
        "Club night is about to begin.",
        "Club night is over. See who won.",
    ]
    assert told[0]["page"] == f"t/{tournament.id}"
    server.advance(25 * HOUR)
    assert news_for(fox) == []


def test_the_calendar_file_keeps_users_text_as_text(server):
    text = "Bring snacks; a, b\nEND:VEVENT\n" + "ä" * 200
    tournament = dated(server, 0, description=text, name="Night, 1; 2")
    (event,) = Calendar.from_ical(server.http.get(f"{tournament.path}/calendar.ics").content).walk("VEVENT")
    assert (event["summary"], event["description"]) == (
        "Night, 1; 2",
        f"{text}\n\n{server.url}/t/{tournament.id}",
    )
    assert event["dtstart"].dt.timestamp() == tournament.view()["starts_at"] // 1000
    assert len(event.walk("VALARM")) == 1
    assert refusal(server.http.get(f"{Tournament(server).path}/calendar.ics")) == (404, "not_found")


def test_bad_dates_and_descriptions_are_refused_and_a_repeat_holds_after_the_date(server):
    host = Player.create(server)
    for bad in (
        {"starts_at": in_seconds(server, -HOUR)},
        {"starts_at": in_seconds(server, 367 * 24 * HOUR)},
        {"description": "x" * 2001},
        {"description": "\x00"},
    ):
        assert refusal(host.post("/api/tournaments", **SETTINGS | bad)) == (422, "invalid_request")
    body = SETTINGS | {"starts_at": in_seconds(server, 60), "token": "t" * 22, "description": "🎲" * 2000}
    made = ok(host.post("/api/tournaments", **body))
    server.advance(HOUR)
    assert ok(host.post("/api/tournaments", **body)) == made
    ok(host.request("DELETE", "/api/me"))
    assert "description" not in ok(server.http.get(f"/api/tournaments/{made['id']}"))


def test_a_repeat_lists_the_past_winners_and_follows_a_correction(each_server):
    first = Tournament(each_server, 2).organise("start")
    first.play_round(1)
    fox, owl = first.players
    assert refusal(fox.post("/api/tournaments", **SETTINGS, previous=first.id)) == (403, "not_organiser")
    again = ok(first.organiser.post("/api/tournaments", **SETTINGS, previous=first.id))["id"]
    loser = "white" if first.round(1)[0]["white"] == owl.id else "black"
    first.organise("correct", round=1, board=1, winner=loser)
    (past,) = ok(each_server.http.get(f"/api/tournaments/{again}"))["past"]
    assert ([each["name"] for each in past["winners"]], "id" in past) == (["Owl"], False)
    assert first.id in [each["id"] for each in ok(fox.get("/api/tournaments"))["past"]]
    assert first.id not in [each["id"] for each in ok(each_server.http.get("/api/tournaments"))["past"]]


def test_the_csv_tells_equal_names_apart(server):
    tournament = Tournament(server, 9)
    rows = list(csv.DictReader(io.StringIO(server.http.get(f"{tournament.path}/table.csv").text)))
    assert [(row["name"], row["player_id"]) for row in rows[::8]] == [
        ("Fox", tournament.players[0].id),
        ("Fox (2)", tournament.players[8].id),
    ]
