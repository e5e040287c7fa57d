"""After an erasure a SQLite file is rebuilt, which removes what overwriting the deleted rows does not."""

import sqlite3
from contextlib import closing

import pytest

from app.store.db import compaction
from app.store.db.engine import empty_log, writing
from app.store.db.schema import open_database
from tests.support.matches import ok
from tests.support.players import Player

STRAY = b"a stray copy"


@pytest.fixture
def file(tmp_path):
    """Makes a database with text in the unused part of a page that nothing else writes to."""
    open_database(f"sqlite:///{tmp_path}/games.db").dispose()
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("CREATE TABLE leftovers (content BLOB)")
        database.executemany("INSERT INTO leftovers VALUES (?)", [(b"kept",), (b"...." + STRAY,)])
        database.execute("DELETE FROM leftovers WHERE rowid = 2")
    return tmp_path / "games.db"


@pytest.mark.parametrize("erases", [False, True])
def test_an_erasure_has_the_file_rebuilt_though_the_server_is_killed(file, start_server, erases):
    server = start_server()
    player = Player.create(server)
    if erases:
        ok(player.request("DELETE", "/api/me"))
    server.restart()
    server.match().play("pass")
    server.stop()
    assert (STRAY in file.read_bytes()) != erases


def test_a_large_file_waits_for_a_quiet_moment(file, monkeypatch):
    monkeypatch.setattr(compaction, "SMALL_FILE_BYTES", 0)
    engine = open_database(f"sqlite:///{file}")
    with writing(engine) as connection:
        compaction.ask_for_compaction(connection)
    for is_quiet in (False, True):
        with engine.connect() as connection:
            compaction.compact_if_asked(connection, is_quiet=is_quiet)
            assert empty_log(connection)
        engine.dispose()
        assert (STRAY in file.read_bytes()) != is_quiet
