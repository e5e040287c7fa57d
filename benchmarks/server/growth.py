"""Measures whether costs grow with the length of a game, or with the number of games played."""

import asyncio
from contextlib import ExitStack
from functools import partial
from statistics import median

from app.store.db.schema import open_database
from benchmarks.saved_games import add_saved_games

from .load import Load
from .plan import Plan, heading, row
from .servers import Servers
from .tables import GambleTable, Policy, spare_kings

_GAMES = 15
_ROUNDS = 9
_ACTIONS_PER_ROUND = 8


def _bare_board(legal: list[str], kings: list[str]) -> list[str]:
    """Avoids buying and gambling, so that a late position is as simple as an early one."""
    dear = ("buy", "flip", "roll", "draw", "play", "P@")
    return spare_kings([action for action in legal if not action.startswith(dear)] or legal, kings)


async def _advance(load: Load[GambleTable], turn: int) -> None:
    await load.play_while(lambda table, _: table.turn_number < turn)


async def _cost(load: Load[GambleTable]) -> float:
    return (await load.play_while(lambda _, played: played < _ACTIONS_PER_ROUND)).cpu_ms


async def late_turns(servers: Servers, plan: Plan) -> None:
    turn = plan.scaled(500)
    heading(f"Turn {turn} against turn 5", "server", "play", "CPU ms early", "CPU ms late", "ratio")
    policies: dict[str, Policy] = {"random": spare_kings, "bare board": _bare_board}
    for name in plan.own_servers:
        for play, policy in policies.items():
            with servers.start(name) as server:
                new_table = partial(GambleTable, policy=policy)
                late, early = Load(server, new_table), Load(server, new_table)
                await late.seat(_GAMES)
                await _advance(late, turn - 10)
                costs = []
                for _ in range(_ROUNDS):
                    await early.seat(_GAMES)
                    await _advance(early, 4)
                    costs.append((await _cost(early), await _cost(late)))
                    early.close()
                late.close()
            row(name, play, *_compared(costs))


async def saved_games(servers: Servers, plan: Plan) -> None:
    many = plan.scaled(100_000)
    heading(f"Among {many:,} saved games against 100", "server", "CPU ms among few", "among many", "ratio")
    for name in plan.own_servers:
        urls = [servers.new_database(name) for _ in range(2)]
        for url, count in zip(urls, (100, many), strict=True):
            add_saved_games(engine := open_database(url), count, whole_share=0)
            engine.dispose()
        with ExitStack() as stack:
            loads = []
            for url in urls:
                loads.append(Load(stack.enter_context(servers.start(name, database_url=url)), GambleTable))
                await loads[-1].seat(100)
                stack.callback(loads[-1].close)
            few, lots = loads
            costs = [(await _cost(few), await _cost(lots)) for _ in range(_ROUNDS)]
        row(name, *_compared(costs))


async def finished_games(servers: Servers, plan: Plan) -> None:
    """Follows the memory while games are opened with two sockets, played briefly, resigned and left."""
    total, wave = plan.scaled(50_000), 50
    heading(f"Resident memory over {total:,} finished games", "games", "MB")
    with servers.start("sqlite") as server:
        load = Load(server, GambleTable)
        row(0, server.memory() / 1e6)
        for count in range(wave, total + 1, wave):
            await load.seat(wave)
            await load.play_while(lambda _, played: played < 4)
            await asyncio.gather(*(table.resign() for table in load.tables))
            load.close()
            if not count % (total // 20):
                row(count, server.memory() / 1e6)


def _compared(costs: list[tuple[float, float]]) -> tuple[float, float, float]:
    """Returns the median of each side, and the median of the rounds' ratios."""
    firsts, seconds = zip(*costs, strict=True)
    return median(firsts), median(seconds), median(second / first for first, second in costs)
