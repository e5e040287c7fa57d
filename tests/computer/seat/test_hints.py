"""Tests hints in a game against the computer."""

import asyncio
from functools import reduce

import pytest

from app.computer.seat.hints import MAX_WAITING, Hints
from app.computer.seat.workers import Workers
from app.games.model.game import Seat
from app.games.model.refusal import Refusal
from app.games.transitions.seating import Terms
from app.rules import WHITE, apply, from_position
from app.rules.records import read_record
from app.rules.records.text import fields
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.diagrams import position
from tests.support.in_process import Installation, run
from tests.support.matches import ok, refusal
from tests.support.players import Player
from tests.support.tournaments import Tournament

OPEN_KING = position({"e1": "K", "a8": "R", "e8": "k"})


def ask(match, color="white", **body):
    return match.post(color, "hint", **{"version": match.view()["version"], **body})


def test_a_hint_is_given_and_counts_once_for_a_decision(each_server):
    match = each_server.match(OPEN_KING, computer=1)
    before = match.view()
    assert before["hints_allowed"]
    assert "hints_used" not in before
    assert (
        ok(ask(match))
        == ok(ask(match))
        == {"version": before["version"], "actions": ["a8e8"], "reason": {"code": "wins", "params": {}}}
    )
    assert match.view() == before | {"hints_used": 1}
    assert [event["by"] for event in match.events() if event["type"] == "hint"] == ["white"]
    match.play("e1e2")
    ok(ask(match))
    ok(match.undo("white"))
    assert match.view()["hints_used"] == 2


def test_a_hint_does_not_depend_on_the_other_hand(server):
    board = {"e1": "K", "c3": "N", "d2": "P", "e8": "k", "g4": "n", "b7": "r"}
    starts = [
        position(board, white={"money": 6, "hand": [3]}, black={"money": 5, "hand": hand})
        for hand in ([2, 2, 8], [5, 7, 10])
    ]
    first, second = (ok(ask(server.match(start, computer=1))) for start in starts)
    assert first == second
    assert reduce(apply, first["actions"], from_position(starts[0])).actor != WHITE


def test_every_other_game_refuses(server):
    tournament = Tournament(server, 1).organise("add", computer=1).organise("start")
    [pairing] = tournament.round(1)
    own = "white" if pairing["white"] == tournament.players[0].id else "black"
    rated = Player.create(server).invite(computer=1, rated=True, clock={"initial": 600})
    for match, color in (
        (server.match(), "white"),
        (rated, *rated.tokens),
        (tournament.match(pairing, [own]), own),
    ):
        assert refusal(ask(match, color)) == (409, "no_hints")
        assert not {"hints_allowed", "hints_used"} & match.view().keys()


def test_only_the_seat_gets_one_and_only_for_its_present_decision(server):
    match = server.match(OPEN_KING, computer=1)
    assert refusal(ask(match, None)) == (401, "no_seat")
    assert refusal(ask(match, version=0)) == (409, "stale_version")
    assert refusal(ask(match, version="1")) == (422, "invalid_request")
    match.play("a8e8")
    assert refusal(ask(match)) == (409, "game_over")
    assert not {"hints_allowed", "hints_used"} & match.view().keys()


@pytest.mark.complete
def test_the_game_says_so_everywhere_after_a_restart(start_server, monkeypatch):
    server = start_server(env=ADMIN_ON)
    fox = Player.create(server)
    match = fox.invite(computer=1, position=OPEN_KING)
    match.play(ok(ask(match))["actions"][0])
    server.restart()

    text = match.get(None, "record.txt").content
    replayed = ok(server.http.post("/api/replays", content=text))
    assert replayed["stored"] == "same"
    for told in (
        match.view(),
        ok(match.get(None, "history"))["view"],
        ok(match.get(None, "record")),
        replayed["history"]["view"],
        fox.games()[0],
    ):
        assert told["hints_used"] == 1
    page = AdminClient(server).page(f"/games/{match.id}").text
    assert "Hints used" in page
    assert "Asked for a hint" in page

    # A reader that does not know the record's line about hints reads the rest as before.
    record = read_record(text)
    monkeypatch.delitem(fields._FIELDS, "hintsused")
    assert vars(read_record(text)) == vars(record) | {"hints_used": 0}


def test_a_full_queue_refuses_and_a_hint_that_is_never_given_does_not_count(tmp_path):
    async def scenario():
        async with Installation(f"sqlite:///{tmp_path}/games.db").process() as process:
            game = await process.games.create(Seat("Fox", "fox"), Terms(WHITE, computer=1))
            # Nothing serves these workers, so every call waits.
            workers = Workers(1)
            hints = Hints(process.games, workers)
            with pytest.raises(Refusal, match="getting ready"):
                await hints.give(game.id, "fox", game.version)
            workers.engine_is_ready.set()
            asked = [
                asyncio.create_task(hints.give(game.id, "fox", game.version)) for _ in range(MAX_WAITING + 1)
            ]
            [refused], waiting = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
            with pytest.raises(Refusal, match="hints wait already"):
                refused.result()
            assert workers.backlog == MAX_WAITING
            for task in waiting:
                task.cancel()
            assert (await process.games.get(game.id)).hints_used == 0

    run(scenario())
