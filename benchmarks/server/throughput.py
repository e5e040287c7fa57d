"""Every server flat out, and at a human pace."""

from statistics import median

from .load import Load, Measurement
from .plan import Plan, heading, row
from .servers import Servers

# The number of games that the targets speak of. There, those that are close play several rounds.
_HEADLINE_GAMES = 100
_CLOSE_RACE = ("sqlite", "bgio-memory", "bgio-flatfile")
_TARGETS = (("sqlite", "bgio-memory"), ("sqlite", "bgio-flatfile"), ("postgres", "bgio-postgres"))


async def _flat_out(servers: Servers, plan: Plan, name: str, games: int) -> tuple[Measurement, float]:
    """Also returns the kilobytes per connection."""
    with servers.start(name) as server:
        # What a server loads at its first game does not count as a connection's.
        first = Load(server, server.new_table)
        await first.seat(5)
        await first.flat_out(0.2)
        first.close()
        load = Load(server, server.new_table)
        before = server.memory()
        await load.seat(games)
        kilobytes = (server.memory() - before) / (2 * games) / 1000
        # Node's compiler takes thousands of actions to get up to speed.
        await load.flat_out(2 * plan.seconds)
        result = await load.flat_out(plan.seconds)
        load.close()
        return result, kilobytes


async def throughput(servers: Servers, plan: Plan) -> None:
    heading(
        "Flat out",
        *("games", "server", "actions/s", "CPU ms per action", "of it the database's", "p50 ms", "p99 ms"),
        *("bytes per update", "KB per connection"),
    )
    headline: dict[str, list[float]] = {}
    for games in plan.games:
        runs: dict[str, list[tuple[Measurement, float]]] = {name: [] for name in plan.servers}
        for again in range(plan.rounds if games == _HEADLINE_GAMES else 1):
            for name in plan.servers:
                if not again or name in _CLOSE_RACE:
                    runs[name].append(await _flat_out(servers, plan, name, games))
        for name, results in runs.items():
            result, kilobytes = sorted(results, key=lambda each: each[0].cpu_ms)[len(results) // 2]
            row(
                *(games, name, result.per_second, result.cpu_ms, result.database_cpu_ms or ""),
                *(result.latency_ms(50), result.latency_ms(99), result.update_bytes, kilobytes),
            )
            if games == _HEADLINE_GAMES:
                headline[name] = [each.cpu_ms for each, _ in results]
    if pairs := [pair for pair in _TARGETS if headline.keys() >= set(pair)]:
        heading("Actions per CPU-second at 100 games", "server", "peer", "times the peer's", "by round")
    for name, peer in pairs:
        ratios = [theirs / ours for ours, theirs in zip(headline[name], headline[peer], strict=True)]
        row(name, peer, median(ratios), " ".join(f"{ratio:.2f}" for ratio in ratios))


async def paced(servers: Servers, plan: Plan) -> None:
    games = plan.scaled(1000)
    heading(
        f"{games:,} games that each act once every two seconds",
        *("server", "actions", "CPU ms per action", "of it the database's", "p50 ms", "p99 ms", "worst ms"),
    )
    for name in plan.servers:
        if name not in ("sqlite", "postgres", "bgio-memory"):
            continue
        with servers.start(name) as server:
            load = Load(server, server.new_table)
            await load.seat(games)
            await load.play_while(lambda _, played: played < 5)
            result = await load.paced(6 * plan.seconds, interval=2)
            load.close()
        latencies = (result.latency_ms(percentile) for percentile in (50, 99, 100))
        row(name, result.actions, result.cpu_ms, result.database_cpu_ms or "", *latencies)
