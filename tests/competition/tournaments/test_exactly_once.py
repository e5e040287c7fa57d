"""A kill, or two processes at once, give exactly one next round."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import func, select

from app.competition.tournaments.model import Terms
from app.games.model.game import PlayerCredential, TimeControl
from app.games.storage.tables import games
from app.rules import Options
from tests.support.in_process import Installation, run, wire
from tests.support.matches import ok
from tests.support.tournaments import Tournament


@pytest.mark.complete
@pytest.mark.parametrize("recorded", [False, True], ids=["as the last game ends", "in the countdown"])
def test_a_kill_between_the_last_result_and_the_next_pairing(start_server, database_url, recorded):
    """With no pause the kill meets the outbox's job or the pairing's worker."""
    server = start_server(database_url=database_url)
    tournament = Tournament(server, 6, system="swiss", pause=60 * recorded).organise("start")
    for match in list(map(tournament.match, tournament.round(1))):
        ok(match.post("black", "resign"))
    if recorded:
        tournament.until(lambda view: "next_round_at" in view)
    server.restart()
    tournament.until(
        lambda view: sum(each["points"] for each in view["standings"]) == 3 or server.advance(16)
    )
    server.advance(61 * recorded)
    tournament.round(2)
    server.restart()
    assert len(tournament.view()["rounds"]) == 2
    assert [len(player.games()) for player in tournament.players] == [2] * 6


async def open_process(stack, installation):
    process = wire(await stack.enter_async_context(installation.process()))
    stack.push_async_callback(process.tournaments.rounds.close)
    return process


async def first_round(process):
    """Seats four players. Returns the tournament's id, and each game with its White."""
    people = [await process.players.create(name * 22, name) for name in "abcd"]
    terms = Terms("Cup", "round_robin", TimeControl(600), Options(), pause=0)
    made = await process.tournaments.create(people[0], "token", terms)
    for each in people:
        await process.tournaments.join(made.id, each)
    await process.tournaments.start(made.id, people[0])
    pairings = (await process.tournaments.get(made.id)).open_pairings
    for pairing in pairings:
        for place in pairing.players:
            await process.games.join(pairing.game, people[place].seat())
    return made.id, [(pairing.game, PlayerCredential(people[pairing.players[0]].id)) for pairing in pairings]


async def assert_one_second_round(process, tournament_id):
    while len((tournament := await process.tournaments.get(tournament_id)).rounds) < 2:
        await process.tournaments.rounds.paired(tournament_id)
    assert (len(tournament.rounds), len(tournament.open_pairings)) == (2, 2)
    assert (
        await process.store.read(
            lambda connection: connection.scalar(select(func.count()).select_from(games))
        )
        == 4
    )


def test_results_that_a_dead_process_never_took_in(database_url):
    async def scenario():
        installation = Installation(database_url)
        async with AsyncExitStack() as stack:
            dying = await open_process(stack, installation)
            tournament_id, boards = await first_round(dying)
            dying.games.outbox.start = lambda jobs: None
            for game_id, white in boards:
                await dying.games.resign(game_id, white)
            assert len((await dying.tournaments.get(tournament_id)).open_pairings) == 2
        async with AsyncExitStack() as stack:
            restarted = await open_process(stack, installation)
            await installation.play_for(restarted, 16)
            await restarted.games.outbox.poll()
            await assert_one_second_round(restarted, tournament_id)

    run(scenario())


def test_two_processes_that_both_draw_the_next_round(postgres):
    async def scenario():
        installation, both_drawn = Installation(postgres.new_database()), asyncio.Barrier(2)
        async with AsyncExitStack() as stack:
            processes = [await open_process(stack, installation) for _ in range(2)]
            tournament_id, boards = await first_round(processes[0])
            drawn = []
            for process in processes:

                async def draw(tournament, real=process.tournaments.rounds._draw):
                    await both_drawn.wait()
                    drawn.append(len(tournament.rounds))
                    return await real(tournament)

                process.tournaments.rounds._draw = draw
            await asyncio.gather(
                *(each.games.resign(*board) for each, board in zip(processes, boards, strict=True))
            )
            while not drawn:
                await asyncio.gather(*(each.tournaments.rounds.poll() for each in processes))
            await asyncio.gather(*(each.tournaments.rounds.paired(tournament_id) for each in processes))
            assert drawn == [1, 1]
            await assert_one_second_round(processes[1], tournament_id)

    run(scenario())


def test_two_servers_run_a_swiss_together(start_server, postgres):
    url = postgres.new_database()
    servers = [start_server(database_url=url) for _ in range(2)]
    tournament = Tournament(servers[0], 8, system="swiss").organise("start")
    for number in (1, 2, 3):
        for board, match in enumerate(list(map(tournament.match, tournament.round(number)))):
            ok(match.on(servers[board % 2]).post("black", "resign"))
    assert len(tournament.until(lambda view: view["status"] == "over")["rounds"]) == 3
    assert [len(player.games()) for player in tournament.players] == [3] * 8
    assert sum(tournament.points()) == 12
