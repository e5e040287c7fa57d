"""Counts how many of level 1's mistakes get a reason, and times the analysis board, rescues and pictures."""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from app.computer import choose
from app.computer.analysis import Mistake, review_turn
from app.rules import CHANCE, apply, chance_outcomes, new_game, observe, replay
from app.rules.rescues import rescues_of
from app.rules.threats import last_king_is_open
from tests.support.matches import ok
from tests.support.servers import Server, wait_until

MOST_TURNS = 150
LINES_OF_A_GAME = 5
SEARCHERS = 4


def played(seed: int) -> list[str]:
    """Plays level 1 against itself."""
    random, state, actions = Random(seed), new_game(), []
    while (actor := state.actor) is not None and state.turn_number <= MOST_TURNS:
        is_chance = actor == CHANCE
        actions.append(
            random.choice(chance_outcomes(state)) if is_chance else choose(observe(state, actor), 1, random)
        )
        state = apply(state, actions[-1])
    return actions


def mistakes_in(actions: list[str]) -> Iterator[Mistake]:
    state, turn, done = new_game(), 0, 0
    while done < len(actions):
        state, review = review_turn(state, turn, done, actions[done:])
        yield from review.mistakes
        turn, done = turn + 1, review.point.actions if review.point else len(actions)


def report(what: str, calls: list[Callable[[], Any]]) -> None:
    times = []
    for call in calls:
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    print(f"{what}: median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms of {len(times)}")


def time_routes(server: Server, lines: list[list[str]]) -> None:
    def ask(actions: list[str], search: bool) -> Any:
        return ok(server.http.post("/api/analysis", json={"actions": actions, "search": search}))

    def paint(actions: list[str]) -> None:
        server.http.get("/pictures/analysis.png", params={"line": ",".join(actions)}).raise_for_status()

    wait_until(lambda: ok(server.http.get("/api/computer"))["readiness"] == 1)
    report("the first search, which starts a worker", [partial(ask, lines[0], True)])
    report("a line with a search", [partial(ask, line, True) for line in lines])
    report("a line without one", [partial(ask, line, False) for line in lines])
    match, random = server.match(), Random(0)
    actions: list[Callable[[], Any]] = [partial(match.play_randomly, random, 1)] * 150
    report("an action in a game, with its views", actions)
    with ThreadPoolExecutor(SEARCHERS) as others:
        others.map(partial(ask, search=True), lines)
        report(f"the same while {SEARCHERS} others search without pause", actions)
        others.shutdown(cancel_futures=True)
    report("the first picture, which starts the painter", [partial(paint, [])])
    report("a picture", [partial(paint, line) for line in lines[::5]])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coaching", description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    games = [played(arguments.seed + number) for number in range(arguments.games)]
    codes = Counter(it.reason and it.reason["code"] for actions in games for it in mistakes_in(actions))
    print(f"{codes.total() - codes[None]} of {codes.total()} mistakes have a reason")
    print(dict(codes.most_common()))

    states = (step.before for actions in games for step in replay(new_game(), actions))
    attacked = [it for it in states if it.actor == it.turn and last_king_is_open(it, it.turn)]
    report("the rescues of a king", [partial(rescues_of, it, it.turn) for it in attacked])
    random = Random(arguments.seed)
    lines = [actions[: random.randrange(len(actions))] for actions in games for _ in range(LINES_OF_A_GAME)]
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            time_routes(server, lines)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
