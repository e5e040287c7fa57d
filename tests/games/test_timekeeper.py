"""Tests play time over restarts and outages, to the millisecond."""

import pytest
from sqlalchemy import select

from app.store.tables import outages
from tests.support.in_process import Installation, run, timed_game

HOUR = 3_600_000


@pytest.fixture
def site(tmp_path):
    return Installation(f"sqlite:///{tmp_path}/games.db")


def logged(site):
    with site.engine.connect() as connection:
        return sorted(end - start for start, end in connection.execute(select(outages)))


def test_a_short_restart_and_the_wait_for_sockets_cost_no_play_time(site):
    async def scenario():
        async with site.process() as old:
            await timed_game(old.games)
            stopped_at = old.games.now().play_time
            old.games.stop_clocks()
            await site.play_for(old, 2)
        site.time += 500
        async with site.process() as new:
            for hold in (4010, 2010, 10):
                assert new.games.server_time() == {"time": site.time, "play_time": stopped_at, "hold": hold}
                await site.play_for(new, 2)
            assert new.games.server_time() == {"time": site.time, "play_time": stopped_at + 1990}

    run(scenario())
    assert logged(site) == [2500 + 4010]


def test_a_second_restart_within_the_hold_begins_it_anew(site):
    async def scenario():
        async with site.process() as old:
            await timed_game(old.games)
        stopped_at = site.time
        for _ in range(2):
            site.time += 1000
            async with site.process() as new:
                assert new.games.server_time() == {"time": site.time, "play_time": stopped_at, "hold": 4010}

    run(scenario())
    assert logged(site) == [2000 + 4010]


def test_outages_before_and_after_the_clock_was_set_back_are_logged_apart(site):
    async def scenario():
        async with site.process() as process:
            start = process.games.now().play_time
            for jump in (10_000, -HOUR, 20_000):
                site.time += jump
                assert (await process.timekeeper.now()).play_time == start

    run(scenario())
    assert logged(site) == [10_000, 20_000]
