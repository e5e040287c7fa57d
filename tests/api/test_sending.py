"""Checks the order in which frames leave, and that no socket waits for another."""

import asyncio

import pytest

from app.api import limits
from app.api.socket.send_queue import SendQueue
from app.games.model.refusal import no_such_game
from tests.support.in_process import run


class Line:
    """Stands in for a WebSocket, and adds what it is sent to the list `sent`."""

    def __init__(self, sent, throttle):
        self.sent, self.reads, self.close_code = sent, asyncio.Event(), None
        self.reads.set()
        self.queue = SendQueue(throttle, lambda: None)
        self.delivery = asyncio.create_task(self.queue.deliver(self))

    async def send_text(self, text):
        await self.reads.wait()
        self.sent.append(text)

    async def close(self, code):
        self.close_code = code

    async def finish(self):
        self.queue.close(1000)
        await self.delivery


def lines(count):
    sent, throttle = [], limits.Throttle(limits.SPECTATORS_AT_ONCE)
    return sent, *(Line(sent, throttle) for _ in range(count))


def test_players_are_served_before_a_crowd_and_between_its_frames():
    async def scenario():
        sent, *crowd, first, second = lines(102)
        for spectator in crowd:
            spectator.queue.send("diff", can_wait=True)
        for player, frame in ((first, "first"), (second, "second")):
            player.queue.send(frame)
            await player.finish()
        await crowd[-1].finish()
        assert (len(sent), sent[0], sent[-1]) == (102, "first", "diff")

    run(scenario())


def test_a_client_that_does_not_read_holds_up_no_other_and_then_gets_all_in_order():
    async def scenario():
        sent, stalled, other = lines(2)
        stalled.reads.clear()
        stalled.queue.send("1")
        other.queue.send("other")
        await other.finish()
        stalled.queue.send("2")
        stalled.queue.dismiss(no_such_game())
        stalled.reads.set()
        await stalled.delivery
        assert sent[:3] == ["other", "1", "2"] and "not_found" in sent[3]
        assert stalled.close_code == 4404

    run(scenario())


def test_stalled_spectators_hold_up_no_other_spectator():
    async def scenario():
        sent, *stalled, other = lines(2 * limits.SPECTATORS_AT_ONCE)
        for line in stalled:
            line.reads.clear()
        for line in (*stalled, other):
            line.queue.send("diff", can_wait=True)
        await other.finish()
        assert sent == ["diff"]

    run(scenario())


def test_a_client_that_falls_too_far_behind_loses_its_frames_and_is_told_to_come_back():
    async def scenario():
        sent, line = lines(1)
        for _ in range(limits.MAX_WAITING_FRAMES + 5):
            line.queue.send("diff")
        await line.delivery
        assert (sent, line.close_code) == ([], 1013)

    run(scenario())


def test_delivery_gives_up_on_a_client_that_does_not_read(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0)

    async def scenario():
        _, line = lines(1)
        line.reads.clear()
        line.queue.send("diff")
        with pytest.raises(TimeoutError):
            await line.delivery

    run(scenario())


def test_a_client_is_not_given_up_while_there_is_nothing_to_send(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0)

    async def scenario():
        sent, line = lines(1)
        for frame in ("first", "second"):
            line.queue.send(frame)
            # These turns of the loop let the frame leave, and the watch's timer fire.
            for _ in range(10):
                await asyncio.sleep(0)
        await line.finish()
        assert (sent, line.close_code) == (["first", "second"], 1000)

    run(scenario())
