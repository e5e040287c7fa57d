"""The order in which frames leave, and that no socket waits for another."""

import asyncio

from app.api.socket.send_queue import Sender, SendQueue
from app.games.model.refusal import no_such_game
from tests.support.in_process import run


class Line:
    """Stands where the server's socket would. All lines of a test write to one list."""

    def __init__(self, sent, sender):
        self.sent, self.reads, self.close_code = sent, asyncio.Event(), None
        self.reads.set()
        self.writes = 0
        self.queue = SendQueue(self.send, sender, lambda: None)

    async def send(self, message):
        if message["type"] == "websocket.close":
            self.close_code = message["code"]
            return
        await self.reads.wait()
        self.sent.append(message["text"])
        self.writes += not message["more"]


def test_players_are_served_before_a_crowd_and_between_its_frames():
    async def scenario():
        sent, sender = [], Sender()
        player, crowd = Line(sent, sender), [Line(sent, sender) for _ in range(100)]
        for spectator in crowd:
            spectator.queue.send("diff", can_wait=True)
        for frame in ("first", "second"):
            player.queue.send(frame)
            await player.queue.drain()
        await crowd[-1].queue.drain()
        return sent

    sent = run(scenario())
    assert (len(sent), sent[0], sent[-1]) == (102, "first", "diff")


def test_a_crowd_gets_frames_that_follow_each_other_closely_in_one_write():
    async def scenario():
        sent, sender, loop = [], Sender(), asyncio.get_running_loop()
        player, crowd = Line([], sender), [Line(sent, sender) for _ in range(500)]
        now = loop.time()
        loop.time = lambda: now
        for frames in (["1"], ["2", "3", "4"]):
            for frame in frames:
                for spectator in crowd:
                    spectator.queue.send(frame, can_wait=True)
                player.queue.send(frame)
                await player.queue.drain()
            now += 0.251 * (len(frames) > 1)
            await crowd[-1].queue.drain()
        assert sent == ["1"] * 500 + ["2", "3", "4"] * 500
        assert (player.writes, {spectator.writes for spectator in crowd}) == (4, {2})

    run(scenario())


def test_a_client_that_does_not_read_holds_up_no_other_and_then_gets_all_in_order():
    async def scenario():
        sent, sender = [], Sender()
        stalled, other = Line(sent, sender), Line(sent, sender)
        stalled.reads.clear()
        stalled.queue.send("1")
        other.queue.send("other")
        await other.queue.drain()
        stalled.queue.send("2")
        stalled.queue.dismiss(no_such_game())
        stalled.reads.set()
        await stalled.queue.drain()
        assert sent[:3] == ["other", "1", "2"] and "not_found" in sent[3]
        assert (stalled.close_code, other.close_code) == (4404, None)

    run(scenario())
