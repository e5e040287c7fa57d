"""Runs the scenarios, and prints their figures as Markdown tables."""

import argparse
import os
import platform
import resource
import signal
import sys
import time

import uvloop

from . import database, growth, profiling, sockets, throughput, tournament
from .plan import Plan
from .servers import NAMES, Servers

SCENARIOS = {
    "throughput": throughput.throughput,
    "paced": throughput.paced,
    "set-up": sockets.set_up,
    "idle-sockets": sockets.idle_sockets,
    "spectators": sockets.spectators,
    "tournament": tournament.swiss,
    "late-turns": growth.late_turns,
    "saved-games": growth.saved_games,
    "finished-games": growth.finished_games,
    "database": database.database,
    "profile": profiling.profile,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.server", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}")
    parser.add_argument("--servers", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--games", nargs="+", type=int, default=[1, 100], help="for throughput")
    parser.add_argument("--seconds", type=float, help="of one round (default: 5)")
    parser.add_argument("--rounds", type=int, help="of each comparison (default: 5)")
    parser.add_argument("--brief", action="store_true", help="one round of 1 s, and a tenth of the sizes")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - SCENARIOS.keys():
        parser.error(f"no such scenario: {', '.join(unknown)}")
    seconds, rounds = (1, 1) if given.brief else (5, 5)
    plan = Plan(given.servers, given.games, given.seconds or seconds, given.rounds or rounds, given.brief)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}")
    # SIGTERM raises SystemExit, so that the servers are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with Servers() as servers:
        for name in given.scenarios or SCENARIOS:
            start = time.monotonic()
            uvloop.run(SCENARIOS[name](servers, plan))
            print(f"\n({name} took {time.monotonic() - start:.0f} s)")


main()
