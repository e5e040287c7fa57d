"""Tests the analysis of a finished game, and whose analysis is made first."""

import asyncio
from functools import partial
from unittest.mock import Mock

import pytest

from app.computer.seat.workers import Workers
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.store.db.schema import open_database
from app.store.store import Store
from app.study.review import analysis as analysis_module
from app.study.review.analysis import Analyst
from tests.support.diagrams import position
from tests.support.matches import Match, ok, refusal
from tests.support.servers import wait_until


def finished(server, actions=""):
    match = Match.invite(server)
    match.script("card:7 card:2 die:3 card:5")
    match.join()
    match.play(actions)
    ok(match.post("white", "resign"))
    return match


def missed_queen(server):
    """White leaves Black's queen alone, rolls, and resigns."""
    board = {"g1": "K", "d1": "Q", "g8": "k", "e6": "p", "a4": "q"}
    match = Match.start(server, position=position(board, white={"hand": [7]}, black={"hand": [2]}))
    match.script("die:3")
    match.play("d1d2 save roll")
    ok(match.post("white", "resign"))
    return match


def analysis_of(match):
    return wait_until(lambda: (answer := match.post(None, "analysis")).status_code != 202 and ok(answer))


def test_is_made_on_request_and_kept(start_server, database_url):
    server = start_server(database_url=database_url)
    match = finished(server, "e1e2 save roll  P@e7 buy:P pass draw  P@d2 pass play:7  e7e6")
    assert refusal(match.get(None, "analysis")) == (404, "not_found")
    assert match.post(None, "analysis").json() == {"status": "working", "progress": 0}

    analysis = analysis_of(match)
    turns = analysis["turns"]
    assert [turn["turn"] for turn in turns] == list(range(len(turns)))
    assert len(turns) == match.view()["turn_number"]
    change = sum(turn["luck"] + turn["play"] for turn in turns[1:])
    assert turns[0]["chance"] + change == pytest.approx(turns[-1]["chance"], abs=0.02)

    server.restart()
    assert ok(match.get(None, "analysis")) == analysis


def test_names_the_better_action_and_takes_the_luck_out_of_the_result(server):
    match = missed_queen(server)
    analysis = analysis_of(match)
    mistake = analysis["mistakes"][0]
    gain, then, _ = (mistake.pop(name) for name in ("gain", "then", "reason"))
    assert mistake == {"turn": 1, "player": "white", "at": 0, "played": ["d1d2"], "better": ["d1a4"]}
    assert analysis["turns"][1]["better"] == {"actions": ["d1a4", *then], "gain": gain}
    white, black = analysis["players"]["white"], analysis["players"]["black"]
    assert white["error_per_turn"] >= gain - 0.001
    assert white["luck"] == analysis["turns"][1]["luck"]
    assert white["result_without_luck"] == pytest.approx(black["luck"] - white["luck"], abs=0.002)
    assert white["result_without_luck"] + black["result_without_luck"] == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize("color", ["white", None])
def test_gives_no_help_during_a_game(server, color):
    match = server.match()
    assert refusal(match.post(color, "analysis")) == (409, "game_running")
    assert refusal(match.get(color, "analysis")) == (409, "game_running")
    assert refusal(match.post(color, "analysis/mistakes/2/answer", actions=[])) == (409, "game_running")


def test_needs_a_game_that_was_played_here(server):
    assert refusal(server.http.post("/api/games/unknown/analysis")) == (404, "not_found")
    invitation = Match.invite(server)
    ok(invitation.post("white", "abort"))
    assert refusal(invitation.post(None, "analysis")) == (409, "not_started")


def test_a_game_without_a_turn_has_only_the_deal(server):
    analysis = analysis_of(finished(server))
    assert [turn["turn"] for turn in analysis["turns"]] == [0]


@pytest.mark.complete
def test_a_class_behind_one_address_gets_all_its_analyses(start_server):
    server = start_server(env={"GAMBLE_CHESS_RATE_LIMITS": "on"})
    matches = [finished(server, "pass save pass") for _ in range(30)]
    assert [match.post(None, "analysis").status_code for match in matches] == [202] * 30
    assert all(len(analysis_of(match)["turns"]) == 2 for match in matches)


class Queue:
    """Holds an analyst that works only when told to, so that requests arrive in a known order."""

    def __init__(self, store):
        self.workers = Workers(1)
        self.analyst = Analyst(store, Games(store), self.workers)
        self.charge = Mock()
        self.stored = asyncio.Queue()
        write = store.write

        async def write_and_tell(query, game_id, content):
            await write(query, game_id, content)
            self.stored.put_nowait(game_id)

        store.write = write_and_tell

    async def request(self, game_id, address="school"):
        return await self.analyst.request(game_id, address, self.charge)

    async def finish(self, count):
        """Runs the analyst until `count` analyses are stored, and returns the ids of their games."""
        tasks = [asyncio.create_task(part.serve()) for part in (self.analyst, self.workers)]
        ids = [await self.stored.get() for _ in range(count)]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        return ids


def with_a_queue(start_server, lengths, scenario):
    """The scenario gets a Queue and the ids of games with these numbers of turns."""
    server = start_server()
    ids = [finished(server, "pass pass pass " * turns).id for turns in lengths]
    server.stop()

    async def run():
        store = Store(open_database(server.database_url))
        try:
            await scenario(Queue(store), *ids)
        finally:
            await store.close()

    asyncio.run(run())


def test_neither_a_long_game_nor_a_crowd_holds_up_the_others(start_server):
    async def scenario(queue, long, first, second, third, stranger):
        for game_id in (long, first, second, third):
            await queue.request(game_id)
        await queue.request(stranger, "home")
        waiting = [await queue.analyst.find(game_id) for game_id in (first, second, third, long, stranger)]
        assert [each.get("ahead") for each in waiting] == [None, 1, 2, 3, None]
        assert await queue.finish(5) == [first, stranger, second, third, long]

    with_a_queue(start_server, (8, 1, 1, 1, 2), scenario)


def test_only_an_analysis_that_begins_uses_up_the_allowance(start_server, monkeypatch):
    monkeypatch.setattr(analysis_module, "MAX_ANALYSES", 1)

    async def scenario(queue, first, second):
        await asyncio.gather(queue.request(first), queue.request(first))
        for game_id in (second, "unknown"):
            with pytest.raises(Refusal):
                await queue.request(game_id)
        await queue.finish(1)
        assert (await queue.request(first))["status"] == "done"
        assert queue.charge.call_count == 1

        queue.charge.side_effect = Refusal("rate_limited", "too many analyses")
        with pytest.raises(Refusal, match="too many"):
            await queue.request(second)
        assert await queue.analyst.find(second) is None

    with_a_queue(start_server, (0, 0), scenario)


def test_one_address_cannot_crowd_out_the_short_calls_of_another(start_server, monkeypatch):
    monkeypatch.setattr(analysis_module, "MAX_CALLS_PER_ADDRESS", 3)

    async def scenario(queue):
        queue.workers.engine_is_ready.set()
        calls = [("school", 1), ("school", 2), ("school", 3), ("school", 4), ("home", 5)]
        tasks = [asyncio.create_task(queue.analyst.in_turn(address, partial(abs, n))) for address, n in calls]
        with pytest.raises(Refusal, match="too many"):
            await tasks.pop(3)
        serving = asyncio.create_task(queue.workers.serve())
        assert [await answer for answer in asyncio.as_completed(tasks)] == [1, 5, 2, 3]
        serving.cancel()
        await asyncio.wait([serving])

    with_a_queue(start_server, (), scenario)
