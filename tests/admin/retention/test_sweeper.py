"""Tests lifetimes on a running server whose time is moved on."""

import pytest
from sqlalchemy import func, select, update

from app.games.storage.tables import connections
from app.store.db.engine import connect, writing
from app.store.tables import installation
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until

DAY = 24 * 3600
FIRST_TURNS = "pass pass pass pass pass pass"


def wait(server, days):
    server.advance(days * DAY)
    server.sweep()


@pytest.fixture
def execute(database_url):
    def run(statement):
        with writing(engine) as connection:
            result = connection.execute(statement)
            return result.scalar() if result.returns_rows else None

    engine = connect(database_url)
    yield run
    engine.dispose()


def test_an_idle_game_is_warned_then_claimed_or_ended(start_server, database_url):
    server = start_server(database_url=database_url)
    left, claimed, resumed, unplayed = (server.match() for _ in range(4))
    slow = server.match(clock={"days": 14})
    for match in (left, claimed, resumed):
        match.play(FIRST_TURNS)
    wait(server, 13.9)
    assert "idle" not in left.view()
    # A chat message does not put off the warning.
    ok(claimed.post("black", "chat", id="c", text="Are you there?"))
    slow.play(FIRST_TURNS)
    wait(server, 0.2)
    assert [list(match.view().get("idle", ())) for match in (claimed, unplayed, slow)] == [
        ["ends_at", "claim_at"],
        ["ends_at"],
        [],
    ]
    resumed.play("pass")
    assert "idle" not in resumed.view()

    server.sleep(100 * DAY)
    wait(server, 6.9)
    assert refusal(claimed.post("black", "claim")) == (409, "cannot_claim")
    wait(server, 0.2)
    assert refusal(claimed.post("white", "claim")) == (409, "cannot_claim")
    ok(claimed.post("black", "claim"))
    wait(server, 22.8)
    assert left.view()["status"] == "playing"
    wait(server, 0.2)
    assert left.view()["result"] == claimed.view()["result"] == {"winner": "black", "reason": "abandoned"}
    assert (unplayed.view()["result"], resumed.view()["status"]) == ({"reason": "aborted"}, "playing")
    assert [event["type"] for event in left.events()].count("idle_warning") == 1


def test_rows_and_invitations_expire_and_finished_games_stay(start_server, database_url, execute):
    server = start_server(database_url=database_url, env=ADMIN_ON)
    AdminClient(server)
    finished, invitation, withdrawn = server.match(), Match.invite(server), Match.invite(server)
    ok(withdrawn.post("white", "abort"))
    logged = select(func.count()).select_from(connections)
    with finished.socket("white"):
        wait_until(lambda: execute(logged) == 1)
    wait_until(lambda: execute(logged) == 2)
    ok(finished.post("white", "abort"))
    wait(server, 29)
    assert execute(logged) == 2
    wait(server, 60)
    assert (execute(logged), invitation.get(None).status_code) == (0, 200)
    wait(server, 2)
    assert [match.get(None).status_code for match in (finished, invitation, withdrawn)] == [200, 404, 404]
    sources = [entry["source"] for entry in ok(AdminClient(server).get("audit"))["audit"]]
    assert sources == ["127.0.0.1"] * 2 + [""] * 2


def test_a_limit_on_finished_games_gives_older_ones_a_month_after_the_upgrade(
    start_server, database_url, execute
):
    server = start_server(database_url=database_url, env={"GAMBLE_CHESS_KEEP_GAMES_DAYS": "5"})
    older, newer, running = (server.match() for _ in range(3))
    ok(older.post("white", "resign"))
    server.advance(10 * DAY)
    execute(update(installation).values(retention_since=installation.c.retention_since + 9 * DAY * 1000))
    ok(newer.post("white", "resign"))
    for days, statuses in ((4, [200, 200, 200]), (24, [200, 404, 200]), (2, [404, 404, 200])):
        wait(server, days)
        assert [match.get(None).status_code for match in (older, newer, running)] == statuses


def test_only_a_player_with_nothing_to_lose_expires(start_server, database_url):
    server = start_server(database_url=database_url)
    idle, recoverable, white, black = (Player.create(server) for _ in range(4))
    ok(recoverable.post("/api/me/recovery"))
    ok(white.play(black).post("white", "resign"))
    wait(server, 364)
    ok(idle.get("/api/me"))
    wait(server, 2)
    assert [each.get("/api/me").status_code for each in (idle, recoverable, white)] == [403, 200, 200]
