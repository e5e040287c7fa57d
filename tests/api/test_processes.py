"""Tests several servers on one PostgreSQL."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from app.store.db.engine import connect
from app.store.notifications import Notifications
from tests.support.matches import Match, ok, refusal
from tests.support.servers import Server, wait_until


@pytest.mark.quick
def test_two_players_on_two_processes_see_one_game(pair):
    here = Match.invite(pair[0])
    there = here.on(pair[1])
    with here.socket("white") as white:
        there.join()
        with there.socket("black") as black:
            white.until(lambda socket: socket.presence["black"]["online"] and socket.view["version"] == 1)
            black.until(lambda socket: socket.presence["white"]["online"])
            rng, sockets = random.Random(5), {"white": white, "black": black}
            for number in range(40):
                if not (actor := white.view.get("actor")):
                    break
                ok(there.post("black", "chat", id=f"c{number}", text="é" * 500))
                version = sockets[actor].act(rng.choice(sockets[actor].view["legal"]))["version"]
                for socket in (white, black):
                    socket.until(lambda each, version=version: each.view["version"] == version)
            for color, socket in sockets.items():
                assert socket.view == here.view(color) == there.view(color)
                assert [event["n"] for event in socket.events] == [event["n"] for event in here.events()]
        white.until(lambda socket: not socket.presence["black"]["online"])


@pytest.mark.quick
def test_races_between_processes_have_one_winner(pair):
    match = Match.invite(pair[0])
    routes = [match.on(server) for server in pair] * 4
    with routes[0].socket(), routes[1].socket(), ThreadPoolExecutor(8) as pool:
        joins = list(pool.map(lambda route: route.post(None, "join"), routes))
        assert [refusal(answer) for answer in joins if answer.is_error] == [(409, "game_full")] * 7
        repeats = pool.map(lambda route: ok(route.attempt("white", "P@e2", id="same", version=1)), routes)
        assert list(repeats) == [{"version": 2}] * 8
        rivals = list(pool.map(lambda route: route.attempt("white", "save", version=2), routes))
        assert [refusal(answer) for answer in rivals if answer.is_error] == [(409, "stale_version")] * 7
    assert [event["type"] for event in match.events()][4:] == ["drop", "save"]


def test_a_flag_falls_once_and_is_seen_everywhere(pair):
    match = pair[0].match(clock={"initial": 600})
    match.play("pass pass pass pass pass pass")
    with match.socket("white") as white, match.on(pair[1]).socket("black") as black:
        pair[1].advance(602)
        for socket in (white, black):
            socket.until(lambda each: "result" in each.view)
    assert [event["type"] for event in match.events()].count("end") == 1


def test_what_a_reconnecting_listener_missed_still_arrives(pair):
    match = pair[0].match()
    with match.on(pair[1]).socket("black") as black, psycopg.connect(pair[0].database_url) as database:
        ended = database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database()"
            " AND application_name IN ('gamble-chess listener', 'gamble-chess notifier')"
        )
        assert ended.rowcount == 4
        match.play("P@e2 save")
        black.until(lambda socket: socket.view["version"] == 3)
    assert black.events == match.events("black")


def test_the_sockets_of_a_dead_process_leave_the_presence(pair):
    doomed = Server(pair[0].folder, database_url=pair[0].database_url)
    match = pair[0].match()
    with match.socket("white") as white, match.on(doomed).socket("black"):
        white.until(lambda socket: socket.presence["black"]["online"])
        doomed.kill()
        white.until(lambda socket: "away_since" in socket.presence["black"])


def test_notifications_of_more_games_than_one_notification_holds(postgres):
    engine = connect(postgres.new_database())
    items = {f"{number:012}:{number}" for number in range(3000)}

    async def exchange():
        teller, listener = Notifications(engine, "a" * 16), Notifications(engine, "b" * 16)
        heard, listening = asyncio.Queue(), asyncio.Event()
        tasks = [asyncio.create_task(listener.keep_listening(heard.put_nowait, listening.set))]
        await listening.wait()
        for item in items:
            teller.tell(item)
        tasks.append(asyncio.create_task(teller.keep_telling()))
        return {await heard.get() for _ in items}

    assert asyncio.run(asyncio.wait_for(exchange(), 60)) == items


def test_one_command_runs_several_workers(start_server, postgres):
    server = start_server("--workers", "2", database_url=postgres.new_database())
    with psycopg.connect(server.database_url, autocommit=True) as database:
        wait_until(lambda: database.execute("SELECT count(*) FROM processes").fetchone() == (2,))
    match = server.match()
    spectators = [match.socket() for _ in range(10)]
    match.play("P@e2")
    for spectator in spectators:
        spectator.until(lambda socket: socket.view["version"] == 2 and socket.presence["spectators"] == 10)
    for spectator in spectators:
        spectator.close()
