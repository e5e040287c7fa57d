"""Work that follows a change happens once, through crashes and over several processes."""

import asyncio

from sqlalchemy import func, insert, select

from app.games.live.hooks import Subscriber, ThroughOutbox
from app.games.live.hub import Hub
from app.games.live.outbox import RETRY_MS
from app.games.model.lifecycle import GameDeleted, GameEnded
from app.games.transitions import endings
from app.players.moderation.tables import audit
from app.rules import WHITE
from app.store.tables import outbox
from tests.support.in_process import Installation, run, timed_game


def on_end(event):
    return "deleted" if isinstance(event, GameDeleted) else "over"


def hub_of(process, handle):
    hub = Hub(process.store, process.timekeeper, lambda *_: None)
    hub.hooks.install([Subscriber(GameEnded | GameDeleted, ThroughOutbox("test", on_end, handle))])
    return hub


def counting(process):
    """Adds a row for each job, so that doing one twice would show."""

    def write(connection, job):
        job.finish(connection)
        connection.execute(insert(audit), {"at": 0, "source": "", "action": job.payload, "detail": "{}"})

    return lambda job: process.store.write(write, job)


def stored(site):
    with site.engine.connect() as connection:
        done = connection.scalars(select(audit.c.action).order_by(audit.c.id)).all()
        return done, connection.scalar(select(func.count()).select_from(outbox))


def resign(game, now):
    return endings.resign(game, now, WHITE)


def test_a_job_that_a_stuck_process_holds_is_done_once_by_the_others(database_url):
    async def scenario():
        async with site.process() as process:
            game, woken = await timed_game(process.games), asyncio.Event()

            async def stuck(job):
                await woken.wait()
                await counting(process)(job)

            first = hub_of(process, stuck)
            others = [hub_of(process, counting(process)).outbox for _ in range(2)]
            await first.change(game.id, resign)
            await others[0].poll()
            assert stored(site) == ([], 1)
            site.time += RETRY_MS
            await process.timekeeper.beat()
            await asyncio.gather(*(other.poll() for other in others))
            woken.set()
            for each in (*others, first.outbox):
                await each.close()

    site = Installation(database_url)
    run(scenario())
    assert stored(site) == (["over"], 0)


def test_jobs_that_failed_are_taken_up_at_the_next_start_even_of_a_deleted_game(tmp_path):
    async def fail(_job):
        raise RuntimeError

    async def scenario():
        async with site.process() as process:
            game, hub = await timed_game(process.games), hub_of(process, fail)
            await hub.change(game.id, resign)
            await hub.transact(lambda transaction: transaction.delete(game.id))
            await hub.outbox.close()
        assert stored(site) == ([], 2)
        async with site.process() as process:
            restarted = hub_of(process, counting(process)).outbox
            await restarted.open()
            await restarted.poll()
            await restarted.close()

    site = Installation(f"sqlite:///{tmp_path}/games.db")
    run(scenario())
    assert stored(site) == (["over", "deleted"], 0)
