"""The short form: each fault once."""

import pytest
from sqlalchemy import text

from app.store.db.engine import connect, writing
from tests.faults import faults
from tests.faults.arena import Arena
from tests.faults.checks import acknowledged_means_stored_once, check, every_log_replays


def running(arena):
    yield arena
    arena.close()


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    yield from running(Arena(tmp_path_factory.mktemp("faults"), seed=1))


@pytest.fixture(scope="module")
def two_servers(tmp_path_factory, postgres):
    yield from running(Arena(tmp_path_factory.mktemp("faults"), seed=2, postgres=postgres))


@pytest.mark.parametrize("fault", faults.ON_SQLITE)
def test_games_on_sqlite_outlast(one_server, fault):
    faults.strike(one_server, fault)
    check(one_server)


def test_the_checks_notice_a_lost_action(one_server):
    faults.strike(one_server, faults.duplicated_and_racing_actions)
    check(one_server)
    engine = connect(one_server.database_url)
    with writing(engine) as connection:
        connection.execute(text("DELETE FROM entries WHERE kind = 'action' AND version = 2"))
        with pytest.raises(AssertionError, match="acknowledged"):
            acknowledged_means_stored_once(one_server.ledger, connection)
        with pytest.raises(AssertionError, match="The log has"):
            every_log_replays(connection)
        connection.rollback()
    engine.dispose()


@pytest.mark.parametrize("fault", faults.ON_POSTGRES)
def test_games_on_postgres_outlast(two_servers, fault):
    faults.strike(two_servers, fault)
    check(two_servers)
