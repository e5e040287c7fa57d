"""A result counts exactly once, through crashes and over several processes."""

import asyncio
from itertools import count

from sqlalchemy import delete, func, select

from app.competition.ratings.glicko import Rating
from app.competition.ratings.tables import rated_results, ratings
from app.games.live.outbox import RETRY_MS
from app.games.model.game import PlayerCredential, TimeControl
from app.games.transitions.seating import Terms
from app.players.identity.tables import players
from app.store.tables import outbox
from tests.support.in_process import Installation, run, wire

NUMBERS = count()


def rate(process, *, gate=None):
    """Wires the process. With `gate`, it counts no result until the gate is set."""
    process.outbox = wire(process).games.outbox

    async def held(job):
        await gate.wait()
        await process.ratings.count(job)

    if gate:
        process.games.hooks.job_handlers["ratings"] = held
    return process


async def new_players(process, number):
    return [await process.players.create(f"key-{next(NUMBERS)}", "") for _ in range(number)]


async def beat(process, winner, loser):
    game = await process.games.create(winner.seat(), Terms(control=TimeControl(days=1), rated=True))
    game = await process.games.join(game.id, loser.seat())
    for turn, player_id in enumerate(game.player_ids):
        await process.games.act(
            game.id, PlayerCredential(player_id), "1", game.version + 3 * turn, ["pass"] * 3
        )
    await process.games.resign(game.id, PlayerCredential(loser.id))
    return game.id


def stored(site):
    """Returns each player's games and rating, the rows of results, and the jobs that are left."""
    with site.engine.connect() as connection:
        rows = connection.execute(select(ratings)).all()
        counts = [
            connection.scalar(select(func.count()).select_from(each))
            for each in (rated_results, select(outbox).filter_by(consumer="ratings").subquery())
        ]
        return {row.player_id: (row.games, round(row.value)) for row in rows}, *counts


def test_a_result_that_a_stuck_process_holds_is_counted_once_by_the_others(database_url):
    async def scenario():
        async with site.process() as first, site.process() as second, site.process() as third:
            gate = asyncio.Event()
            stuck, others = rate(first, gate=gate), [rate(second), rate(third)]
            fox, owl = await new_players(stuck, 2)
            await beat(stuck, fox, owl)
            assert stored(site) == ({}, 0, 1)
            site.time += RETRY_MS
            await asyncio.gather(*(other.outbox.poll() for other in others))
            gate.set()
            for each in (*others, stuck):
                await each.outbox.close()
            assert stored(site) == ({fox.id: (1, 1662), owl.id: (1, 1338)}, 2, 0)

    site = Installation(database_url)
    run(scenario())


def test_results_of_one_player_that_are_counted_at_once_all_count(database_url):
    async def scenario():
        async with site.process() as first, site.process() as second:
            gate = asyncio.Event()
            processes = [rate(first, gate=gate), rate(second, gate=gate)]
            fox, *others = await new_players(first, 9)
            for number, other in enumerate(others):
                await beat(processes[number % 2], fox, other)
            gate.set()
            for each in processes:
                await each.outbox.close()
            expected = Rating()
            for _ in others:
                expected = expected.after([(Rating(), 1)])
            assert stored(site)[0][fox.id] == (8, round(expected.value))

    site = Installation(database_url)
    run(scenario())


def test_a_result_counts_though_its_game_and_its_loser_are_deleted_first(tmp_path):
    async def scenario():
        async with site.process() as process:
            gate = asyncio.Event()
            fox, owl = await new_players(rate(process, gate=gate), 2)
            await process.games.delete(await beat(process, fox, owl), lambda *_: None)
            await process.store.write(lambda on: on.execute(delete(players).where(players.c.id == owl.id)))
            gate.set()
            await process.outbox.close()
            assert stored(site) == ({fox.id: (1, 1662)}, 1, 0)

    site = Installation(f"sqlite:///{tmp_path}/games.db")
    run(scenario())
