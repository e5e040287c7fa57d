"""An erasure finishes by itself, if it is long or is cut off at any write."""

from contextlib import suppress
from itertools import count

from app.games.model.game import PlayerCredential
from app.games.transitions.seating import Terms
from app.players.privacy.erasure import TAKE_OVER_MS
from app.rules import WHITE
from tests.support.admins import tables_with
from tests.support.in_process import Installation, run, wire
from tests.support.matches import ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until


class Crash(Exception):
    pass


def crash_after(store, writes):
    done = count()

    def guarded(write):
        async def attempt(*args):
            if next(done) >= writes:
                raise Crash
            return await write(*args)

        return attempt

    store.write, store.commit = guarded(store.write), guarded(store.commit)


def test_an_erasure_survives_a_crash_at_every_write(database_url):
    installation, leavers = Installation(database_url), []

    async def crashes_after(writes):
        async with installation.process() as process:
            games, players = wire(process).games, process.players
            leaver, owl = (
                await players.create(f"l{writes}", "Leaver"),
                await players.create(f"o{writes}", "Owl"),
            )
            leavers.append(leaver.id)
            for name, other_name in (("Earlier", "Leaver"), ("Leaver", "Earlier")):
                game = await games.create(leaver.seat(name), Terms(WHITE))
                await games.join(game.id, owl.seat())
                await games.say(game.id, PlayerCredential(owl.id), "1", f"Are you {other_name}?")
            crash_after(process.store, writes)
            with suppress(Crash):
                await process.eraser.erase(leaver.id)
                return False
        return True

    async def scenario():
        writes, crashed = 0, True
        while crashed:
            writes += 1
            crashed = await crashes_after(writes)
            assert ("erasures" in tables_with(database_url, leavers[-1])) == crashed
            installation.time += TAKE_OVER_MS
            async with installation.process() as process:
                await wire(process).eraser.resume()
            assert not any(tables_with(database_url, each) for each in ("Leaver", "Earlier", leavers[-1]))
        return writes

    assert run(scenario()) > 5


def test_the_erasure_of_many_games_answers_at_once_and_finishes_by_itself(start_server, database_url):
    server = start_server(database_url=database_url)
    leaver, owl = Player.create(server, "Prolific"), Player.create(server, "Owl")
    for _ in range(50):
        ok(leaver.play(owl).post("white", "resign"))
    running = leaver.play(owl)
    assert ok(leaver.request("DELETE", "/api/me"))["finished"] is False
    assert (refusal(leaver.get("/api/me"))[1], running.view()["status"]) == ("bad_key", "over")
    wait_until(lambda: not tables_with(server.database_url, leaver.id))
    assert not tables_with(server.database_url, "Prolific")
    assert ok(Player.create(server).request("DELETE", "/api/me"))["finished"] is True
