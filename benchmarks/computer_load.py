"""`python -m benchmarks.computer_load` measures latency with and without 20 games against level 4."""

import argparse
import asyncio
import json
import random
import sys
import time
from typing import Any

from websockets.asyncio.client import connect

from tests.support.matches import merged

from .server.load import Load, Measurement
from .server.plan import heading, row
from .server.servers import Server, Servers
from .server.wire import HOST, post

COMPUTER_GAMES = 20
# The computer's games are past their first turns before anything is measured.
_WARM_UP_SECONDS = 8


async def play_the_computer(port: int, rng: random.Random, turns: list[float]) -> None:
    """Plays game after game, at random and without a pause. Notes how long the computer's turns take."""
    while True:
        seat = await post(port, "/api/games", {"color": "white", "computer": 4})
        async with connect(f"ws://{HOST}:{port}/api/games/{seat['id']}/ws", proxy=None) as socket:
            await socket.send(json.dumps({"type": "hello", "token": seat["token"]}))
            view: dict[str, Any] = {}
            answered, turn_began = None, 0.0
            while view.get("status") != "over":
                frame = json.loads(await socket.recv())
                view = frame.get("view") or merged(view, frame.get("patch", {}))
                for event in frame.get("events", ()):
                    if event["type"] == "turn" and event["by"] == "black":
                        turn_began = time.perf_counter()
                    elif event["type"] == "turn" and turn_began:
                        turns.append(time.perf_counter() - turn_began)
                if "legal" in view and view["version"] != answered:
                    answered, action = view["version"], rng.choice(view["legal"])
                    await socket.send(
                        json.dumps(
                            {"type": "action", "id": str(answered), "version": answered, "action": action}
                        )
                    )


async def compare(server: Server, games: int, seconds: float, rounds: int) -> float:
    """Returns the ratio of the two p99s. The loads alternate, so that a passing disturbance hits both."""
    load = Load(server, server.new_table)
    await load.seat(games)
    await load.paced(2, 1)
    totals = {0: Measurement(), COMPUTER_GAMES: Measurement()}
    turns: list[float] = []
    for round_number in range(rounds):
        for count, total in totals.items():
            rng = random.Random(round_number)
            opponents = [
                asyncio.create_task(play_the_computer(server.port, rng, turns)) for _ in range(count)
            ]
            await load.paced(_WARM_UP_SECONDS if count else 4, 1)
            measured = await load.paced(seconds, 1)
            for opponent in opponents:
                if not opponent.cancel():
                    opponent.result()
            await asyncio.gather(*opponents, return_exceptions=True)
            total.latencies += measured.latencies
            total.seconds += measured.seconds
            total.server_cpu += measured.server_cpu
    load.close()
    heading(
        f"{games} human games at an action a second", "computer games", "actions", "p50 ms", "p99 ms", "cores"
    )
    for count, total in totals.items():
        row(
            count, total.actions, total.latency_ms(50), total.latency_ms(99), total.server_cpu / total.seconds
        )
    ratio = totals[COMPUTER_GAMES].latency_ms(99) / totals[0].latency_ms(99)
    turns.sort()
    print(f"\nThe p99 grows by a factor of {ratio:.2f}; the target is at most 2.")
    print(f"A computer turn with pauses: median {turns[len(turns) // 2]:.1f} s, longest {turns[-1]:.1f} s.")
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--games", type=int, default=100, help="between people")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with Servers() as servers, servers.start(arguments.database) as server:
        return asyncio.run(compare(server, arguments.games, arguments.seconds, arguments.rounds)) > 2


if __name__ == "__main__":
    sys.exit(main())
