"""Tests who is shown at the table, and since when somebody is away."""

import asyncio

from app.games.storage import socket_counts
from tests.support.in_process import Installation, Viewer, run, timed_game


async def claim_twice(games, game):
    outcomes = await asyncio.gather(*(games.claim(game.id, "ab") for _ in range(2)), return_exceptions=True)
    return [getattr(outcome, "code", "won") for outcome in outcomes]


def test_a_departure_counts_before_the_database_has_heard_of_it(tmp_path):
    async def scenario(site):
        async with site.process() as process:
            games = process.games
            game = await timed_game(games)
            with games.connected(game.id, white := Viewer("aw")):
                await games.watch(game.id, white)
                await site.play_for(process, 130)
                assert await claim_twice(games, game) == ["cannot_claim"] * 2
            assert await claim_twice(games, game) == ["cannot_claim"] * 2
            away = {"online": False, "away_since": games.now().play_time}
            assert (await games.presence_of(game))["white"] == away
            await site.play_for(process, 118)
            assert await claim_twice(games, game) == ["cannot_claim"] * 2
            await site.play_for(process, 2)
            assert await claim_twice(games, game) == ["won"] * 2

    run(scenario(Installation(f"sqlite:///{tmp_path}/games.db")))


def test_a_seat_is_online_until_its_last_socket_closes(tmp_path):
    async def scenario(site):
        async with site.process() as process:
            games = process.games
            game = await timed_game(games)
            first, second, spectator = Viewer("aw"), Viewer("aw"), Viewer()
            with games.connected(game.id, first), games.connected(game.id, spectator):
                with games.connected(game.id, second):
                    for viewer in (first, second, spectator):
                        await games.watch(game.id, viewer)
                presence = await games.presence_of(game)
            assert presence == {"white": {"online": True}, "black": {"online": False}, "spectators": 1}
            assert not (await games.presence_of(game))["white"]["online"]

    run(scenario(Installation(f"sqlite:///{tmp_path}/games.db")))


def test_viewers_who_arrive_during_play_get_every_event_once(tmp_path):
    async def scenario(site):
        async with site.process() as process:
            games = process.games
            game = await timed_game(games)
            viewers, done = [Viewer() for _ in range(30)], asyncio.Event()

            async def watch(viewer):
                with games.connected(game.id, viewer):
                    await games.watch(game.id, viewer)
                    arrived.release()
                    await done.wait()

            arrived, watching = asyncio.Semaphore(0), []
            for number, viewer in enumerate(viewers):
                watching.append(asyncio.create_task(watch(viewer)))
                await games.say(game.id, "aw", f"message {number}", "hi")
            for _ in viewers:
                await arrived.acquire()
            done.set()
            await asyncio.gather(*watching)
            for viewer in viewers:
                assert [event["n"] for event in viewer.events] == list(range(1, game.event_count + 31))

    run(scenario(Installation(f"sqlite:///{tmp_path}/games.db")))


def test_a_socket_at_a_table_with_a_players_id_leaves_that_player_online(database_url):
    async def scenario(site):
        async with site.process() as process:
            games, read = process.games, process.store.read
            await games.presence.check_processes()
            with games.presence.connected("fox", bot=False):
                await games.presence.report()
                with games.connected("fox", Viewer()):
                    pass
                await games.presence.report()
                assert await read(socket_counts.players_elsewhere, "other", ["person"], None) == {"fox"}
                assert await read(socket_counts.elsewhere, "other", ["fox"]) == {
                    "fox": socket_counts.Elsewhere()
                }

    run(scenario(Installation(database_url)))
