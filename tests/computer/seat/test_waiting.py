"""While the engine is being compiled, no other level plays for level 4, and no time runs."""

import asyncio

import pytest

from app import scheduler
from app.competition.ratings.reading import changes_of, ratings_of
from app.competition.tournaments.news import calls_for
from app.computer.seat.player import Computer
from app.games.model.clocks import deadline
from app.games.model.game import TimeControl
from app.games.transitions.endings import opening_due
from app.games.transitions.seating import Terms
from app.games.views.view import view_of
from app.players.identity.service import Players
from tests.support.in_process import Installation, run


class PassingWorkers:
    """Stands where the processes would, and notes which levels they are asked for."""

    backlog = 0

    def __init__(self):
        self.engine_is_ready, self.levels = asyncio.Event(), set()

    def warm_up(self):
        pass

    async def run(self, function, **_):
        self.levels.add(function.args[1])
        return "pass"


async def until(games, game_id, condition):
    while not condition(game := await games.get(game_id)):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    return game


@pytest.mark.parametrize("clocks_run", [False, True])
def test_the_game_says_that_the_computer_is_getting_ready_and_then_goes_on(tmp_path, clocks_run):
    site = Installation(f"sqlite:///{tmp_path}/games.db")

    async def scenario():
        async with site.process() as process:
            games, workers = process.games, PassingWorkers()
            fox = await Players(process.store, games, ratings_of, changes_of, calls_for).create("key", "Fox")
            game = await games.create(fox.seat(), Terms(control=TimeControl(60), computer=4, rated=True))
            color = 1 - game.creator
            while game.actor != color or game.both_have_played != clocks_run:
                seat = game.seats[game.actor]
                await games.act(game.id, seat.token_hash, str(game.version), game.version, ["pass"])
                game = await games.get(game.id)
            computer = Computer(process.store, games, workers, 0)
            async with scheduler.running([scheduler.Every(0.02, computer.find_due_games)]):
                waiting = await until(games, game.id, lambda it: it.computer_waits)
                assert view_of(waiting, None)["computer_waits"] == "getting_ready"
                assert (deadline(waiting), opening_due(waiting), workers.levels) == (None, None, set())
                await site.play_for(process, 300)
                workers.engine_is_ready.set()
                after = await until(games, game.id, lambda it: it.actor != color)
                assert (after.status, after.clock.remaining, workers.levels) == (
                    "playing",
                    (60_000,) * 2,
                    {4},
                )
                assert "computer_waits" not in view_of(after, None)
                assert (deadline(after) or opening_due(after)) >= games.now().play_time + 60_000
            await computer.close()

    run(scenario())
