"""Tests who makes checkpoints of SQLite's write-ahead log, and how long deleted text stays in it."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import event, text

from app.errors import Unavailable
from app.store.db import writer
from app.store.db.engine import LOCK_WAIT_MS, connect, empty_log, writing
from app.store.db.schema import open_database
from tests.store.test_store import creation, save, with_store
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import ok
from tests.support.players import Player
from tests.support.servers import wait_until

# This writes more pages than SQLite's own threshold for a checkpoint.
FILL = text("CREATE TABLE filler AS SELECT zeroblob(6000000)")


@pytest.fixture
def url(tmp_path):
    open_database(url := f"sqlite:///{tmp_path}/games.db").dispose()
    return url


def files_with(folder, word):
    """Finds the files with this text. Close all connections first, as reading a file drops its locks."""
    return {file.name for file in folder.glob("games.db*") if word.encode() in file.read_bytes()}


def log_size(folder):
    return (folder / "games.db-wal").stat().st_size


def test_a_commands_commit_makes_no_checkpoint(url, tmp_path):
    engine, size = open_database(url), (tmp_path / "games.db").stat().st_size
    with writing(engine) as connection:
        connection.execute(FILL)
    assert (tmp_path / "games.db").stat().st_size == size
    engine.dispose()


def test_the_writer_alone_makes_checkpoints(url, monkeypatch):
    monkeypatch.setattr(writer, "_EMPTY_LOG_SECONDS", 0.01)
    heard = []

    async def scenario(store):
        def trace(connection, *_):
            connection.set_trace_callback(lambda statement: heard.append((connection, statement)))

        event.listen(store.engine, "checkout", trace)
        own = await store.write(lambda on: (trace(driver := on.connection.driver_connection), driver)[1])
        await asyncio.gather(*(save(store, creation(f"g{number}")[1]) for number in range(300)))
        await store.ping()
        await asyncio.to_thread(wait_until, lambda: sum("checkpoint(" in each for _, each in heard) > 1)
        return own

    own = with_store(url, scenario)
    assert {connection for connection, statement in heard if "checkpoint(" in statement} == {own}


def test_the_log_is_never_fully_copied_when_a_checkpoint_begins(url, tmp_path):
    engine, sizes = connect(url), []
    with engine.connect() as connection:
        assert empty_log(connection) and log_size(tmp_path) == 0
        connection.connection.driver_connection.set_trace_callback(
            lambda statement: "checkpoint" in statement and sizes.append(log_size(tmp_path))
        )
        assert empty_log(connection)
    engine.dispose()
    assert len(sizes) == 1 and sizes[0] > 0


def test_a_long_log_is_copied_at_once_and_no_pooled_connection_inherits_that(url, tmp_path):
    def thresholds(engine):
        with ExitStack() as stack:
            pooled = [stack.enter_context(engine.connect()) for _ in range(4)]
            return {each.scalar(text("PRAGMA wal_autocheckpoint")) for each in pooled}

    async def scenario(store):
        await store.write(lambda on: on.execute(FILL))
        size = (tmp_path / "games.db").stat().st_size
        with pytest.raises(Unavailable):
            await store.write(lambda on: on.execute(FILL))
        return size > 6_000_000, thresholds(store.engine)

    assert with_store(url, scenario) == (True, {0})


@pytest.mark.parametrize("obstacle", ["SELECT count(*) FROM games", "DELETE FROM seeds"])
def test_another_connection_is_not_waited_for(url, tmp_path, obstacle):
    engine, waits = connect(url), []
    with engine.connect() as connection, closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.execute("BEGIN")
        other.execute(obstacle)
        connection.connection.driver_connection.set_trace_callback(waits.append)
        assert not empty_log(connection)
        assert int(waits[0].removeprefix("PRAGMA busy_timeout = ")) <= 20
        assert connection.scalar(text("PRAGMA busy_timeout")) == LOCK_WAIT_MS
    engine.dispose()


def test_the_log_is_emptied_once_a_long_reader_has_finished(url, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_EMPTY_LOG_SECONDS", 3600)

    async def scenario(store):
        for game_id in "ab":
            await save(store, creation(game_id)[1])
        assert log_size(tmp_path) > 0
        reader.rollback()
        await asyncio.to_thread(wait_until, lambda: log_size(tmp_path) == 0, 30)

    with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM games")
        with_store(url, scenario)


def test_a_stop_empties_the_log_although_a_command_has_the_file_open(url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as command:
        command.execute("SELECT count(*) FROM games").fetchall()

        async def scenario(store):
            for game_id in "ab":
                await save(store, creation(game_id)[1])

        with_store(url, scenario)
        assert log_size(tmp_path) == 0


@pytest.mark.parametrize("then", [pytest.param(None, marks=pytest.mark.complete), "stop", "restart"])
def test_what_was_erased_or_deleted_leaves_every_file(start_server, tmp_path, then):
    server = start_server(env=ADMIN_ON)
    admin, fox = AdminClient(server), Player.create(server, "Quillfeather")
    ok(fox.play(Player.create(server, "Owl")).post("white", "resign"))
    chatted, deleted = server.match(), server.match()
    ok(chatted.post("white", "chat", id="1", text="Marmalade"))
    ok(deleted.post("white", "chat", id="1", text="Periwinkle"))
    words = ("Quillfeather", "Marmalade", "Periwinkle")
    assert all(files_with(tmp_path, word) for word in words)

    ok(admin.take(chatted, "remove-message", message=chatted.events()[-1]["n"]))
    ok(admin.take(deleted, "delete"))
    assert fox.request("DELETE", "/api/me").is_success
    if then:
        getattr(server, then)()
    wait_until(lambda: not any(files_with(tmp_path, word) for word in words), 60)
