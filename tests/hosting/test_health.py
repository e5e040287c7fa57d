"""Tests the overview's health card and the notice."""

from sqlalchemy import insert

from app.store.db.engine import connect, writing
from app.store.tables import outbox
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import ok, refusal


def test_a_new_server_is_well_until_a_job_is_stuck(start_server, database_url):
    server = start_server(database_url=database_url, env=ADMIN_ON | {"GAMBLE_CHESS_KEEP_BACKUPS": "0"})
    admin = AdminClient(server)
    assert server.http.get("/admin/api/health").status_code == 401
    health = ok(admin.get("health"))
    assert health["ok"] and health["database"]["bytes"] > 0
    assert [health[name]["state"] for name in ("backup", "errors", "jobs", "tunnel")] == [
        "off",
        "none",
        "none",
        "off",
    ]
    assert "All is well" in admin.page().text

    engine = connect(database_url)
    with writing(engine) as connection:
        job = {"consumer": "ratings", "game_id": "a", "seq": 1, "payload": "", "due_at": 2**60, "retries": 6}
        connection.execute(insert(outbox), job)
    engine.dispose()
    health = ok(admin.get("health"))
    assert (health["ok"], health["jobs"]["stuck"]) == (False, {"follow_ups": 1})
    assert "Ein Teil davon hängt" in admin.page("?language=de").text


def test_a_notice_is_on_every_page_stops_nothing_and_outlives_a_restart(start_server, database_url):
    server = start_server(database_url=database_url, env=ADMIN_ON)
    admin, text = AdminClient(server), "Club night <b>Friday</b>"
    empty = admin.api.post("/admin/api/switches/notice", json={"confirm": True, "on": True})
    assert refusal(empty) == (422, "invalid_request")
    assert admin.switch("notice", True, notice=text) == {"notice": text}
    server.restart()
    assert ok(server.http.get("/api/status")) == {"notice": text}
    assert "Club night &lt;b&gt;Friday" in server.http.get("/rules").text
    with server.match().socket("white") as socket:
        socket.send(type="ping")
        assert socket.next("pong")["notice"] == text
    assert AdminClient(server).switch("notice", False) == {}
