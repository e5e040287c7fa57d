"""Tests what the admin, a block, an erasure and the lifetimes do to a tournament."""

import pytest

from tests.support.admins import ADMIN_ON, AdminClient, tables_with
from tests.support.matches import ok, refusal
from tests.support.players import Player
from tests.support.tournaments import SETTINGS, Tournament

DAY = 24 * 3600


@pytest.fixture
def admin(start_server, database_url):
    settings = {"GAMBLE_CHESS_KEEP_GAMES_DAYS": "40"}
    return AdminClient(start_server(database_url=database_url, env=ADMIN_ON | settings))


@pytest.mark.complete
def test_games_that_are_ended_deleted_or_expire(admin):
    tournament = Tournament(admin.server, 8).organise("start").organise("pause")
    unstarted = Tournament(admin.server)
    decided, voided, deleted, finished = map(tournament.match, tournament.round(1))
    ok(admin.take(decided, "end", winner="black", note="Cheating"))
    ok(admin.take(voided, "end", note="A fault"))
    ok(admin.take(deleted, "delete"))
    ok(finished.post("black", "resign"))
    ok(admin.take(finished, "delete"))
    tournament.until(lambda view: all("result" in each for each in view["rounds"][0]["pairings"]))
    assert tournament.points() == [0, 0, 0, 1, 0, 0, 0, 1]
    assert "Deleted by the admin" in admin.page(f"/tournaments/{tournament.id}").text

    admin.server.advance(91 * DAY)
    admin.server.sweep()
    tournament.until(lambda view: all("deleted" in each for each in view["rounds"][0]["pairings"]))
    assert tournament.points() == [0, 0, 0, 1, 0, 0, 0, 1]
    assert admin.server.http.get(unstarted.path).status_code == 404


def test_blocks_suspensions_switches_and_erasure(admin):
    server = admin.server
    tournament, outsider = (
        Tournament(server, 3, name="Quetzal's cup", system="swiss", public=True),
        Player.create(server),
    )
    fox, owl, elk = tournament.players
    ok(admin.handle(outsider, "suspend", note="Abuse"))
    assert refusal(tournament.post(outsider, "join")) == (403, "suspended")
    assert refusal(outsider.post("/api/tournaments", **SETTINGS)) == (403, "suspended")
    assert len(tournament.view()["players"]) == 3

    ok(fox.request("PUT", f"/api/me/blocks/{owl.id}"))
    match = tournament.match(tournament.organise("start").round(1)[0])
    assert match.post("black", "chat", id="1", text="Hello").json()["error"]["code"] == "chat_off"
    admin.switch("paused", True)
    admin.switch("lobby_closed", True)
    assert ok(server.http.get("/api/tournaments"))["public"] == []
    ok(match.post("white", "resign"))
    tournament.until(lambda view: "next_round_at" in view)
    assert ok(owl.get("/api/me/export"))["tournaments"][0]["standings"][0]["points"] == 1
    ok(owl.request("PATCH", "/api/me", json={"name": "Quetzal"}))
    for player in (owl, tournament.organiser):
        ok(player.request("DELETE", "/api/me"))
    view = tournament.view()
    assert view["players"][1] == {"id": owl.id, "name": "", "erased": True, "withdrawn": "left"}
    assert (len(view["rounds"]), tournament.points()) == (1, [0, 1, 1])
    assert not tables_with(server.database_url, "Quetzal")
    admin.switch("paused", False)
    [pairing] = tournament.round(2)
    assert {pairing["white"], pairing["black"]} == {fox.id, elk.id}


def test_the_admin_finds_ends_and_deletes_tournaments(admin):
    tournament = Tournament(admin.server, 2, name="Café <b>cup").organise("start")
    Tournament(admin.server, name="100%")
    for text in ("cafe", "owl", f"http://example.org/t/{tournament.id}", tournament.players[0].id):
        assert [each["id"] for each in ok(admin.get("tournaments", q=text))["tournaments"]] == [tournament.id]
    assert [each["name"] for each in ok(admin.get("tournaments", status="waiting"))["tournaments"]] == [
        "100%"
    ]
    assert admin.server.http.get("/admin/api/tournaments").status_code == 401
    for language in ("en", "de"):
        for page in ("", f"/{tournament.id}"):
            assert "Café &lt;b&gt;cup" in admin.page(f"/tournaments{page}?language={language}").text

    match = tournament.match(tournament.round(1)[0], seat=["white"])
    assert admin.submit(f"/tournaments/{tournament.id}/end").status_code == 303
    assert (tournament.view()["ended_early"], match.view()["result"]) == ("admin", {"reason": "aborted"})
    assert admin.submit(f"/tournaments/{tournament.id}/delete").status_code == 303
    assert admin.server.http.get(f"/t/{tournament.id}").status_code == 404
    assert f"Deleted the tournament {tournament.id}" in admin.page("/audit").text
    assert [each["action"] for each in ok(admin.get("audit"))["audit"][:2]] == [
        "delete_tournament",
        "end_tournament",
    ]
