"""Tests commits and the schema on both databases."""

import asyncio
import sqlite3
import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, select, text

from app.games.model.change import Change, Request
from app.games.model.game import Now, Seat, decode_game
from app.games.storage import socket_counts
from app.games.storage.commits import write_commits
from app.games.storage.loading import decode_events
from app.games.storage.reading import changes_since, seqs_of, snapshots_of
from app.games.storage.saving import prepare_commit
from app.games.storage.tables import entries
from app.games.transitions import chat, seating
from app.rules import WHITE, Options
from app.store.db import writer
from app.store.db.engine import is_sqlite, writing
from app.store.db.schema import open_database
from app.store.db.writer import Conflict, SharedWrite
from app.store.store import Store
from app.tables import metadata

NOW = Now(0, 0)


def creation(game_id):
    game = seating.invitation(game_id, WHITE, Seat("", "w"), Options(), None, "00" * 32, NOW)
    return prepare_commit(None, Change(game, "create", WHITE), NOW)


def message(game, request_id):
    return prepare_commit(game, chat.say(game, NOW, WHITE, "hi"), NOW, Request("w", request_id, ""))


def save(store, commit):
    return store.commit(SharedWrite(commit.game_id, commit, write_commits))


def with_store(database_url, scenario):
    async def run():
        store = Store(open_database(database_url))
        try:
            return await scenario(store)
        finally:
            await store.close()

    return asyncio.run(run())


def count_entries(connection):
    return connection.scalar(select(func.count()).select_from(entries))


def test_commits_that_wait_share_one_transaction(database_url):
    async def scenario(store):
        transactions = []
        event.listen(store.engine, "commit", transactions.append)
        await asyncio.gather(*(save(store, creation(f"g{number}")[1]) for number in range(50)))
        return len(transactions), await store.read(count_entries)

    assert with_store(database_url, scenario) == (1, 50)


def test_after_a_transaction_other_games_wait_for_the_next_but_its_own_do_not(database_url, monkeypatch):
    monkeypatch.setattr(writer, "_PAUSE_SECONDS", 3600)

    async def scenario(store):
        game, created = creation("g")
        await save(store, created)
        await save(store, message(game, "x")[1])
        other = asyncio.create_task(save(store, creation("other")[1]))
        await store.ping()
        meanwhile = await store.read(count_entries)
        await store.close()
        await other
        return meanwhile

    assert with_store(database_url, scenario) == 2


def test_the_changes_of_several_games_are_read_at_once(database_url):
    async def scenario(store):
        for game_id, messages in (("same", 1), ("1", 1), ("2", 3)):
            game, commit = creation(game_id)
            await save(store, commit)
            for number in range(messages):
                game, commit = message(game, str(number))
                await save(store, commit)
        return await store.read(changes_since, {"same": 1, "1": 0, "2": 1, "gone": 4})

    found = {
        game_id: (
            snapshot and decode_game(snapshot).seq,
            sorted(event["n"] for event in decode_events(events)),
        )
        for game_id, (snapshot, events) in with_store(database_url, scenario).items()
    }
    assert found == {"1": (1, [1]), "2": (3, [2, 3]), "gone": (None, [])}


def test_a_commit_overtakes_a_queue_of_other_writes(database_url):
    async def scenario(store):
        game, created = creation("g")
        await save(store, created)
        reached, release = threading.Event(), threading.Event()
        queue = asyncio.gather(
            store.write(lambda _: (reached.set(), release.wait())), store.write(count_entries)
        )
        await asyncio.to_thread(reached.wait)
        committing = save(store, message(game, "x")[1])
        await store.ping()
        release.set()
        await committing
        return (await queue)[1]

    assert with_store(database_url, scenario) == 2


def test_a_lost_race_or_a_used_id_fails_alone_and_leaves_nothing(database_url):
    async def scenario(store):
        (raced, first), (repeated, second), (innocent, third) = map(creation, "abc")
        repeated, fourth = message(repeated, "used")
        for commit in (first, second, third, fourth):
            await save(store, commit)
        batch = [message(raced, "x"), message(raced, "y"), message(repeated, "used"), message(innocent, "z")]
        outcomes = await asyncio.gather(*(save(store, commit) for _, commit in batch), return_exceptions=True)
        await save(store, message(repeated, "fresh")[1])
        return [isinstance(outcome, Conflict) for outcome in outcomes], await store.read(count_entries)

    assert with_store(database_url, scenario) == ([False, True, True, False], 7)


@pytest.mark.parametrize("way", [Store.read, Store.look_up])
def test_a_commit_returns_only_when_others_can_read_it(database_url, way):
    async def scenario(store):
        reached, release = threading.Event(), threading.Event()
        event.listen(store.engine, "commit", lambda _: (reached.set(), release.wait()))
        committing = asyncio.create_task(save(store, creation("g")[1]))
        await asyncio.to_thread(reached.wait)
        meanwhile = await way(store, count_entries), committing.done()
        release.set()
        await committing
        return meanwhile, await way(store, count_entries)

    assert with_store(database_url, scenario) == ((0, False), 1)


def test_sqlite_tells_whether_anybody_else_has_written(tmp_path):
    async def scenario(store):
        await store.others_may_have_written()
        await save(store, creation("own")[1])
        after_its_own = await store.others_may_have_written()
        with writing(store.engine) as connection:
            write_commits(connection, [creation("other")[1]])
        return after_its_own, await store.others_may_have_written(), await store.others_may_have_written()

    assert with_store(f"sqlite:///{tmp_path}/games.db", scenario) == (False, True, False)


def test_commits_are_durable(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        asked = (
            ("PRAGMA journal_mode", "PRAGMA synchronous")
            if is_sqlite(engine)
            else ("SHOW synchronous_commit",)
        )
        assert [connection.scalar(text(each)) for each in asked] == (
            ["wal", 2] if is_sqlite(engine) else ["on"]
        )
    engine.dispose()


def test_the_migrations_build_the_tables_that_the_code_uses(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_reading_takes_more_ids_than_a_statement_takes_parameters(database_url):
    engine = open_database(database_url)
    with writing(engine) as connection:
        write_commits(connection, [creation("last")[1]])
        limit = 2**16
        if is_sqlite(connection):
            limit = 1000
            connection.connection.driver_connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, limit)
        ids = [*map(str, range(limit)), "last"]
        assert list(snapshots_of(connection, ids)) == list(seqs_of(connection, ids)) == ["last"]
        assert list(changes_since(connection, dict.fromkeys(ids, 0))) == ids[:-1]
        assert list(socket_counts.elsewhere(connection, "own", ids)) == ids
        assert socket_counts.players_elsewhere(connection, "own", ["person"], ids) == set()
        assert socket_counts.connected_seats(connection, ids) == set()
    engine.dispose()
