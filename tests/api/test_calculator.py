"""Slow calculations run in another process, behind a bounded queue."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import pytest

from app.api.calculator import Calculator
from app.games.model.refusal import Refusal
from app.rules import new_game
from app.study.review.board import state_after


@asynccontextmanager
async def calculator():
    made = Calculator("sums", 3)
    try:
        yield made
    finally:
        await made.close()


def test_the_queue_is_bounded_and_runs_in_another_process():
    async def crowd():
        async with calculator() as it:
            *pids, refusal = await asyncio.gather(
                *(it.run(os.getpid) for _ in range(4)), return_exceptions=True
            )
            assert "too many sums" in str(refusal)
            assert set(pids) == {await it.run(os.getpid)} != {os.getpid()}

    asyncio.run(crowd())


def test_a_refusal_arrives_whole_and_a_dead_process_is_replaced():
    async def fail():
        async with calculator() as it:
            with pytest.raises(Refusal, match="has ended"):
                await it.run(os._exit, 1)
            with pytest.raises(Refusal) as refused:
                await it.run(state_after, new_game(), ["pass"])
            assert (refused.value.code, refused.value.details["index"]) == ("illegal_action", 0)

    asyncio.run(fail())


def test_a_process_that_cannot_start_is_a_refusal_until_it_can(monkeypatch, tmp_path, caplog):
    async def fail():
        async with calculator() as it:
            with monkeypatch.context() as patch:
                patch.setattr(sys, "executable", str(tmp_path / "missing"))
                await it.keep_ready("json")
                with pytest.raises(Refusal) as refused:
                    await it.run(abs, -1)
            assert (refused.value.code, await it.run(abs, -1)) == ("unavailable", 1)

    asyncio.run(fail())
    assert "could not start: [Errno 2]" in caplog.text
