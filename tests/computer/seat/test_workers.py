"""Tests the workers' queue, with real processes."""

import asyncio
import itertools
import os
from functools import partial

import pytest

from app.computer.processes import WorkerDied
from app.computer.seat.workers import Workers


def with_one_worker(scenario):
    """By the workers' clock, every call takes one second."""

    async def run():
        workers = Workers(1, itertools.count().__next__)
        serving = asyncio.create_task(workers.serve())
        try:
            return await scenario(workers)
        finally:
            serving.cancel()
            await asyncio.wait([serving])

    return asyncio.run(run())


def test_live_turns_go_first_but_leave_a_quarter_of_the_time_to_analyses():
    order = []

    async def scenario(workers):
        async def call(kind):
            order.append(await workers.run(partial(str, kind), live=kind == "L"))

        await asyncio.gather(*map(call, "aaa" + "L" * 10))

    with_one_worker(scenario)
    assert "".join(order) == "LaLLLaLLLaLLL"


def test_the_turn_that_began_first_goes_first():
    order = []

    async def scenario(workers):
        async def call(since):
            order.append(await workers.run(partial(int, since), live=True, since=since))

        await asyncio.gather(*map(call, [3, 5, 1, 4]))

    with_one_worker(scenario)
    assert order == [1, 3, 4, 5]


def test_a_cancelled_call_does_not_hand_its_answer_to_the_next():
    async def scenario(workers):
        first, *abandoned = [
            asyncio.create_task(workers.run(partial(str, word), live=True)) for word in "abc"
        ]
        # Now the second call is with the worker, and the third is in the queue.
        await first
        for task in abandoned:
            task.cancel()
        return await workers.run(partial(str, "d"), live=True)

    assert with_one_worker(scenario) == "d"


def test_a_call_that_kills_two_workers_fails_alone():
    async def scenario(workers):
        with pytest.raises(WorkerDied):
            await workers.run(partial(os._exit, 1), live=True)
        return await workers.run(os.getppid, live=True)

    assert with_one_worker(scenario) == os.getpid()
