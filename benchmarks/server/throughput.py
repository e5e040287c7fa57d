"""Measures every server flat out, and at a human pace."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from benchmarks.baseline import BASELINE

from .load import Load, Measurement
from .plan import Plan, heading, row
from .rounds import compare, in_turns, side_by_side
from .servers import Servers
from .tables import Table

# At this number of games, the servers of `_CLOSE_RACE` play several rounds and are compared.
_HEADLINE_GAMES = 100
_CLOSE_RACE = ("sqlite", BASELINE, "bgio-memory")
_PEERS = (
    *((name, "sqlite") for name in ("bgio-memory", BASELINE, "bgio-flatfile")),
    ("bgio-postgres", "postgres"),
)
_COLUMNS = ("actions/s", "CPU ms per action", "of it the database's", "p50 ms", "p99 ms")


def _medians(results: Sequence[Measurement]) -> list[object]:
    figures = [
        (each.per_second, each.cpu_ms, each.database_cpu_ms, each.latency_ms(50), each.latency_ms(99))
        for each in results
    ]
    return [median(column) or "" for column in zip(*figures, strict=True)]


async def _flat_out(load: Load[Table], games: int, seconds: float) -> Measurement:
    """Measures one round with new games, so that a faster server is not measured in later turns."""
    await load.seat(games)
    result = await load.flat_out(seconds)
    load.close()
    return result


async def throughput(servers: Servers, plan: Plan) -> None:
    heading("Flat out", "games", "server", *_COLUMNS, "bytes per update")
    costs: dict[str, list[float]] = {}
    race = plan.among(*_CLOSE_RACE)
    for names in (race, *([name] for name in plan.servers if name not in race)):
        with side_by_side(servers, names) as loads:
            # Node's compiler takes thousands of actions to get up to speed.
            await in_turns(loads, 1, partial(_flat_out, games=_HEADLINE_GAMES, seconds=plan.seconds))
            for games in plan.games:
                rounds = plan.rounds if games == _HEADLINE_GAMES and names is race else 1
                runs = await in_turns(loads, rounds, partial(_flat_out, games=games, seconds=plan.seconds))
                for name, results in runs.items():
                    row(games, name, *_medians(results), results[0].update_bytes)
                    if games == _HEADLINE_GAMES:
                        costs[name] = [each.cpu_ms for each in results]
    compare("CPU per action at 100 games", costs, _PEERS)


async def _paced(servers: Servers, plan: Plan, names: Sequence[str], games: int) -> dict[str, list[float]]:
    """Prints a row for each server, and returns its CPU per action in each round."""
    with side_by_side(servers, names) as loads:
        for load in loads.values():
            await load.seat(games)
            await load.play_while(lambda _, played: played < 5)
        runs = await in_turns(loads, plan.rounds, lambda load: load.paced(plan.seconds, interval=2))
    for name, results in runs.items():
        row(games, name, *_medians(results)[1:], " ".join(f"{each.latency_ms(99):.0f}" for each in results))
    return {name: [each.cpu_ms for each in results] for name, results in runs.items()}


async def paced(servers: Servers, plan: Plan) -> None:
    heading("Games that each act once every two seconds", "games", "server", *_COLUMNS[1:], "p99 by round")
    costs = await _paced(servers, plan, plan.among("sqlite", "bgio-memory"), plan.scaled(1000))
    # One after the other, since each counts all of PostgreSQL's CPU.
    for name in plan.among("postgres", "2-on-postgres"):
        await _paced(servers, plan, [name], plan.scaled(1000))
    for games in (2000, 3000):
        await _paced(servers, plan, plan.among("sqlite"), plan.scaled(games))
    compare("CPU per action at that pace", costs, [("sqlite", "bgio-memory")])
