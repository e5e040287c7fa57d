"""Lets each fault strike once, and checks that the games outlast it."""

from contextlib import closing

import pytest
from sqlalchemy import text

from app.store.db.engine import connect, writing
from tests.faults import faults
from tests.faults.arena import PATIENCE_SECONDS, Arena
from tests.faults.checks import acknowledged_means_stored_once, check, every_log_replays
from tests.support.matches import Match, ok
from tests.support.postgres import Postgres
from tests.support.servers import STAGED, wait_until

QUICK = (faults.killed_server,)


def running(arena):
    yield arena
    arena.close()


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    yield from running(Arena(tmp_path_factory.mktemp("faults"), seed=1))


@pytest.fixture(scope="module")
def two_servers(tmp_path_factory):
    """Runs two servers on a cluster of their own, so that other tests' servers keep their database."""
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


@pytest.mark.complete
def test_the_same_seed_gives_the_same_games_their_dice(tmp_path_factory):
    def dice_of_two_games_at_each_table(seed):
        dice = {}
        with closing(Arena(tmp_path_factory.mktemp("dice"), seed, command=STAGED)) as arena:
            for _ in range(2):
                for player in (players := arena.players):
                    match = Match(arena.servers[0], player.game_id, {"white": player.token})
                    ok(match.post("white", "resign"))
                    dice[match.id] = match.view()["fairness"]
                wait_until(lambda: not set(players) & set(arena.players), PATIENCE_SECONDS)
        return dice

    first, again, other = map(dice_of_two_games_at_each_table, (3, 3, 4))
    assert first == again
    assert len({each["seed"] for each in (*first.values(), *other.values())}) == 16


def test_the_checks_notice_a_lost_action(one_server):
    faults.strike(one_server, faults.duplicated_and_racing_actions)
    check(one_server)
    engine = connect(one_server.database_url)
    with writing(engine) as connection:
        connection.execute(text("DELETE FROM entries WHERE kind = 'action' AND version = 2"))
        with pytest.raises(AssertionError, match="acknowledged"):
            acknowledged_means_stored_once(one_server.ledger, connection)
        with pytest.raises(AssertionError, match="incomplete"):
            every_log_replays(connection)
        connection.rollback()
    engine.dispose()


@pytest.mark.postgres
@pytest.mark.parametrize("fault", faults.ON_POSTGRES)
def test_games_on_postgres_outlast(two_servers, fault):
    faults.strike(two_servers, fault)
    check(two_servers)
