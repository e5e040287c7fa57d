"""The lobby's list and the sockets of a killed server come through the change of their tables."""

from sqlalchemy import select, text

from app.competition.lobby.tables import lobby_games
from app.games.storage import socket_counts
from app.games.storage.tables import connections
from app.store.db.engine import connect, writing
from app.store.db.schema import migrate, open_database
from app.store.tables import outbox

EARLIER = (
    "INSERT INTO games (id, seq, updated_at, turns, status, created_at, snapshot, lobby, listed_at, host_id)"
    " VALUES ('open', 0, 5, 0, 'waiting', 5, '{}', 'live', 5, 'fox'),"
    " ('private', 0, 6, 0, 'playing', 6, '{}', NULL, NULL, NULL)",
    "INSERT INTO processes VALUES ('killed', 0)",
    "INSERT INTO socket_counts VALUES ('private', 'killed', 0, 2, 1), ('open', 'forgotten', 1, 0, 0)",
    "INSERT INTO outbox VALUES ('lobby', 'gone', 1, '', 0), ('ratings', 'gone', 1, '{}', 0)",
)


def test_listed_games_connected_seats_and_jobs_are_kept(database_url):
    engine = connect(database_url)
    migrate(engine, "0009")
    with writing(engine) as connection:
        for statement in EARLIER:
            connection.execute(text(statement))
    engine.dispose()
    engine = open_database(database_url)
    with writing(engine) as connection:
        assert connection.execute(select(lobby_games)).all() == [("open", "live", 5, "fox")]
        assert connection.scalars(select(outbox.c.consumer)).all() == ["ratings"]
        assert socket_counts.retire(connection, "killed", 7, 7) == ["private"]
        departures = select(*connections.c["game_id", "seat", "online"])
        assert connection.execute(departures).all() == [("private", 1, False)]
    engine.dispose()
