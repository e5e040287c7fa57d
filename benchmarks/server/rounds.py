"""Runs servers side by side. They take turns, since the machine's speed varies from minute to minute."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import TypeVar

from .load import Load
from .plan import heading, row
from .servers import Servers
from .tables import Table

T = TypeVar("T")
Loads = dict[str, Load[Table]]


@contextmanager
def side_by_side(servers: Servers, names: Iterable[str]) -> Iterator[Loads]:
    with ExitStack() as stack:
        loads = {}
        for name in names:
            server = stack.enter_context(servers.start(name))
            loads[name] = Load(server, server.new_table)
            stack.callback(loads[name].close)
        yield loads


async def in_turns(
    loads: Loads, rounds: int, measure: Callable[[Load[Table]], Awaitable[T]]
) -> dict[str, list[T]]:
    results: dict[str, list[T]] = {name: [] for name in loads}
    for _ in range(rounds):
        for name, load in loads.items():
            results[name].append(await measure(load))
    return results


def compare(title: str, costs: Mapping[str, Sequence[float]], pairs: Iterable[tuple[str, str]]) -> None:
    """Prints for each pair the ratio of the first server's cost to the second's, as the rounds' median."""
    if pairs := [pair for pair in pairs if costs.keys() >= set(pair)]:
        heading(title, "server", "against", "ratio", "by round")
    for name, other in pairs:
        ratios = [one / two for one, two in zip(costs[name], costs[other], strict=False)]
        row(name, other, median(ratios), " ".join(f"{ratio:.2f}" for ratio in ratios))
