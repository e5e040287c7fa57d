"""Tests tournaments that nobody can run any more."""

import sqlite3
from contextlib import closing

from tests.support.matches import ok, refusal
from tests.support.tournaments import Tournament


def listed(server):
    return {each["id"] for each in ok(server.http.get("/api/tournaments"))["public"]}


def test_one_that_has_not_started_ends_when_its_organiser_is_erased(server):
    tournament = Tournament(server, 1, public=True)
    assert tournament.id in listed(server)
    ok(tournament.organiser.request("DELETE", "/api/me"))
    assert tournament.view()["status"] == "over" and tournament.id not in listed(server)


def test_one_that_cannot_be_read_stops_no_list_download_or_erasure(server):
    damaged, sound = Tournament(server, 1, public=True), Tournament(server, public=True)
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE tournaments SET snapshot = '{' WHERE id = ?", [damaged.id])
    (fox,) = damaged.players
    assert refusal(fox.get(damaged.path)) == (500, "damaged")
    assert listed(server) & {damaged.id, sound.id} == {sound.id}
    assert ok(fox.get("/api/me/export"))["tournaments"] == []
    ok(fox.request("DELETE", "/api/me"))
    ok(sound.organiser.post(f"{sound.path}/end"))
