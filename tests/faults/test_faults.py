"""The short form: each fault once."""

import pytest
from sqlalchemy import text

from app.store.db.engine import connect, writing
from tests.faults import faults
from tests.faults.arena import PATIENCE_SECONDS, Arena
from tests.faults.checks import acknowledged_means_stored_once, check, every_log_replays
from tests.support.matches import Match
from tests.support.postgres import Postgres
from tests.support.servers import wait_until

QUICK = (faults.killed_server,)


def running(arena):
    yield arena
    arena.close()


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    yield from running(Arena(tmp_path_factory.mktemp("faults"), seed=1))


@pytest.fixture(scope="module")
def two_servers(tmp_path_factory):
    """On a cluster of their own: other tests' servers must not lose their database."""
    postgres = Postgres(fsync=False)
    try:
        yield from running(Arena(tmp_path_factory.mktemp("faults"), seed=2, postgres=postgres))
    finally:
        postgres.remove()


@pytest.mark.parametrize(
    "fault",
    [pytest.param(each, marks=() if each in QUICK else pytest.mark.complete) for each in faults.ON_SQLITE],
)
def test_games_on_sqlite_outlast(one_server, fault):
    faults.strike(one_server, fault)
    check(one_server)


def test_a_message_after_the_games_end_reaches_every_tab(one_server):
    check(one_server)
    player, server = one_server.players[0], one_server.servers[0]
    tabs = [tab for tab in one_server.clients if tab.game_id == player.game_id]
    Match(server, player.game_id, {"white": player.token}).post("white", "resign")
    wait_until(lambda: all(tab.finished for tab in tabs), PATIENCE_SECONDS)
    one_server.run(player.submit({"type": "chat", "text": "Well played!"}))
    check(one_server)
    assert len({tab.last_event for tab in tabs}) == 1 and player.pending is None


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


@pytest.mark.postgres
@pytest.mark.parametrize("fault", faults.ON_POSTGRES)
def test_games_on_postgres_outlast(two_servers, fault):
    faults.strike(two_servers, fault)
    check(two_servers)
