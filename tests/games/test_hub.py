"""Tests how a change is saved and announced, on a real database and without a server."""

import asyncio
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from app.games.live.hooks import Check, InTransaction, Subscriber
from app.games.live.hub import Hub
from app.games.live.timekeeper import Timekeeper
from app.games.model.change import Change, Request
from app.games.model.game import Now, Seat
from app.games.model.lifecycle import GameChanged, MessageSent
from app.games.model.refusal import Refusal
from app.games.transitions import chat, seating
from app.rules import WHITE, Options
from app.store.db.schema import open_database
from app.store.db.writer import Conflict
from app.store.store import Store
from tests.support.in_process import Installation, Viewer, timed_game


@pytest.fixture
def run(database_url):
    """Runs a scenario with two hubs on one database, as two processes would be, and the game `g`."""

    async def with_hubs(scenario):
        store = Store(open_database(database_url))
        try:
            timekeeper = Timekeeper(store)
            hubs = [Hub(store, timekeeper, lambda *_: None) for _ in range(2)]
            now = await timekeeper.now()
            game = seating.invitation("g", WHITE, Seat("Fox", "w"), Options(), None, "00" * 32, now)
            await hubs[0].create(Change(game, "create"), now)
            await asyncio.wait_for(scenario(*hubs), 60)
        finally:
            await store.close()

    return lambda scenario: asyncio.run(with_hubs(scenario))


def say(text, token_hash="w"):
    return lambda game, now: chat.say(game, now, game.player_color(token_hash), text)


def test_changes_at_once_from_two_processes_each_land_once_and_in_order(run):
    async def scenario(hub, other):
        with hub.using("g") as room:
            room.admit(await hub.refresh(room), viewer := Viewer(), None)
            texts = [str(number) for number in range(16)] * 2
            await asyncio.gather(
                *(
                    (hub, other)[place % 3 % 2].change("g", say(text), Request("w", text, text))
                    for place, text in enumerate(texts)
                )
            )
            await hub.catch_up(["g"])
        assert [event["n"] for event in viewer.events] == list(range(1, 17))
        assert {event["text"] for event in viewer.events} == set(texts)
        assert hub.rooms == other.rooms == {}

    run(scenario)


def test_catching_up_advances_a_changed_game_and_closes_a_deleted_one(run):
    async def scenario(hub, other):
        game = (await hub.change("g", say("first")))[0]
        for game_id in ("same", "gone"):
            await hub.create(Change(replace(game, id=game_id), "create"), Now(0, 0))
        viewers = {game_id: Viewer() for game_id in ("g", "same", "gone")}
        with ExitStack() as stack:
            for game_id, viewer in viewers.items():
                room = stack.enter_context(hub.using(game_id))
                room.admit(await hub.refresh(room), viewer, None)
            for text in ("second", "third"):
                await other.change("g", say(text))
            await other.transact(lambda within: within.delete("gone"))
            await hub.catch_up([*viewers, "unknown"])
        assert [event["text"] for event in viewers["g"].events] == ["second", "third"]
        assert viewers["same"].frames == []
        assert [frame["error"]["code"] for frame in viewers["gone"].frames] == ["not_found"]

    run(scenario)


def test_a_request_without_a_seat_is_refused_while_a_commit_holds_the_lock(run):
    async def scenario(hub, _):
        with hub.using("g") as room:
            async with room.lock:
                for token_hash, code in ((None, "no_seat"), ("nobody", "bad_token")):
                    with pytest.raises(Refusal) as refused:
                        await hub.change("g", say("hi", token_hash))
                    assert refused.value.code == code

    run(scenario)


def test_a_refusal_is_never_made_from_a_stale_room(run):
    def after_a_message(game, now):
        if not game.chat_count:
            raise Refusal("too_early", "")
        return chat.say(game, now, WHITE, "second")

    async def scenario(hub, other):
        with hub.using("g") as room:
            await hub.refresh(room)
            await other.change("g", say("first"))
            assert (await hub.change("g", after_a_message))[0].chat_count == 2

    run(scenario)


def test_a_change_whose_extra_write_fails_is_neither_saved_nor_announced(run):
    def fail(_connection, _game):
        raise Conflict

    async def scenario(hub, _):
        hub.hooks.install([Subscriber(GameChanged, heard.append)])
        with pytest.raises(Refusal):
            await hub.change("g", say("hi"), extra=fail)
        assert (await hub.change("g", lambda _game, _now: None))[0].seq == 0

    heard = []
    run(scenario)
    assert heard == []


def test_a_check_refuses_one_change_of_a_shared_commit_and_no_repeat(database_url):
    async def scenario():
        async with Installation(database_url).process() as process:
            games = process.games
            barred, free = [await timed_game(games, name) for name in "ab"]
            await games.say(barred.id, "aw", "early", "hello")

            def refuse(_connection, event):
                if event.game.id == barred.id:
                    raise Refusal("silenced", "not now")

            games.hooks.install([Check(MessageSent, refuse)])
            refused, accepted = await asyncio.gather(
                games.say(barred.id, "aw", "late", "hello"),
                games.say(free.id, "bw", "late", "hello"),
                return_exceptions=True,
            )
            assert (refused.code, accepted) == ("silenced", free.version)
            assert await games.say(barred.id, "aw", "early", "hello") == barred.version
            assert [game.chat_count for game in await games.get_many([barred.id, free.id])] == [1, 1]

    asyncio.run(scenario())


def test_an_action_within_the_grace_but_past_the_clock_is_refused(database_url):
    async def scenario(site):
        async with site.process() as process:
            games = process.games
            game = await timed_game(games)
            await site.play_for(process, 600)
            site.time += 500
            for _ in range(2):
                with pytest.raises(Refusal) as refused:
                    await games.act(game.id, "aw", "late", game.version, ["pass"])
                assert refused.value.code == "game_over"
            assert (await games.get(game.id)).result.reason == "timeout"

    asyncio.run(scenario(Installation(database_url)))


def test_rows_that_all_games_share_are_written_after_every_check_and_the_callers_own_write(run):
    def noting(name):
        return lambda *_: order.append(name)

    async def scenario(hub, _):
        hub.hooks.install(
            [
                Subscriber(MessageSent, InTransaction(noting("shared rows"), last=True)),
                Subscriber(MessageSent, noting("after the commit")),
                Subscriber(MessageSent, InTransaction(noting("own rows"))),
                Check(MessageSent, noting("check")),
            ]
        )
        await hub.change("g", say("hi"), extra=noting("extra"))

    order = []
    run(scenario)
    assert order == ["own rows", "check", "extra", "shared rows", "after the commit"]
