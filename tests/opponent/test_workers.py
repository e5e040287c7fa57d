"""The workers' queue, with real processes."""

import asyncio
import os
import time
from contextlib import aclosing
from functools import partial

import pytest

from app.opponent.workers import WorkerFailed, Workers


def with_one_worker(scenario):
    async def run():
        async with aclosing(Workers(1)) as workers:
            return await scenario(workers)

    return asyncio.run(run())


def test_live_turns_overtake_background_work():
    async def scenario(workers):
        calls = [workers.run(time.monotonic_ns, live=live) for live in (False, False, True, True)]
        return await asyncio.gather(*calls)

    running, background, first_live, second_live = with_one_worker(scenario)
    assert running < first_live < second_live < background


def test_a_cancelled_call_does_not_hand_its_answer_to_the_next():
    async def scenario(workers):
        abandoned = [asyncio.create_task(workers.run(partial(str, word), live=True)) for word in "ab"]
        await asyncio.sleep(0)
        for task in abandoned:
            task.cancel()
        return await workers.run(partial(str, "c"), live=True)

    assert with_one_worker(scenario) == "c"


def test_a_call_that_kills_two_workers_fails_alone():
    async def scenario(workers):
        with pytest.raises(WorkerFailed):
            await workers.run(partial(os._exit, 1), live=True)
        return await workers.run(os.getppid, live=True)

    assert with_one_worker(scenario) == os.getpid()
