"""A game whose snapshot cannot be decoded hurts no other."""

import pytest
from sqlalchemy import update

from app.games.storage.tables import games
from app.store.db.engine import connect, writing
from tests.support.admins import ADMIN_ON, AdminClient, operate
from tests.support.matches import ok, refusal


@pytest.fixture
def admin(start_server, database_url):
    return AdminClient(start_server(database_url=database_url, env=ADMIN_ON))


def test_it_is_listed_explained_and_can_be_deleted(admin):
    server = admin.server
    whole, broken = server.match(), server.match(token="t" * 22)
    for match in (whole, broken):
        ok(match.post("white", "resign"))
    engine = connect(server.database_url)
    with writing(engine) as connection:
        connection.execute(update(games).filter_by(id=broken.id).values(snapshot='{"id": 7'))
    engine.dispose()

    listed = ok(server.http.get("/api/games", params={"ids": f"{whole.id},{broken.id}"}))["games"]
    assert {game["id"]: game.get("damaged") for game in listed} == {whole.id: None, broken.id: True}
    assert listed[0]["players"] == listed[1]["players"] and listed[0]["result"] == listed[1]["result"]
    repeated_create = server.http.post("/api/games", json={"token": "t" * 22})
    for response in (broken.get("white"), broken.post("white", "resign"), repeated_create):
        assert refusal(response) == (500, "damaged")

    assert set(admin.find()) == {whole.id, broken.id}
    assert broken.id in admin.get("games.csv").text
    assert len(admin.get("games.jsonl").text.splitlines()) == 1
    assert "Damaged" in admin.page("/games").text
    assert "cannot be decoded" in admin.page(f"/games/{broken.id}").text
    assert "Resigned" in operate(server.database_url, "show", broken.id, status=3)
    assert admin.submit(f"/games/{broken.id}/delete").status_code == 303
    assert admin.find() == [whole.id]
    assert ok(admin.get("overview"))["results"] == {"white": 0, "black": 1, "draw": 0}
    assert server.log.count("cannot be decoded") == 1
