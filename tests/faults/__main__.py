"""Kills a server 100 times during live games, and lets every other fault strike several times."""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.faults import faults
from tests.faults.arena import Arena
from tests.faults.checks import check
from tests.support.postgres import Postgres
from tests.support.servers import STAGED, UNSTAGED

COUNTED = ("ack", "duplicate", "stale_version", "unavailable", "snapshot")


def run(arena, chosen, options):
    print("| fault | times | seconds |", " | ".join(COUNTED), "|")
    for fault in chosen:
        times = options.kills if fault is faults.killed_server else options.rounds
        start, before = time.monotonic(), arena.ledger.counts.copy()
        for _ in range(times):
            faults.strike(arena, fault)
        check(arena)
        counts = arena.ledger.counts - before
        cells = (fault.__name__, times, round(time.monotonic() - start), *(counts[name] for name in COUNTED))
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    print(f"All checks hold for {len(arena.ledger.acknowledged):,} acknowledged requests.\n")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help="names from tests/faults/faults.py")
    parser.add_argument(
        "--databases", nargs="+", choices=("sqlite", "postgres"), default=("sqlite", "postgres")
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3, help="of every other fault")
    parser.add_argument("--forked", action="store_true", help="start servers by forking, which is quicker")
    options = parser.parse_args()
    if unknown := set(options.faults) - {
        fault.__name__ for fault in (*faults.ON_SQLITE, *faults.ON_POSTGRES)
    }:
        parser.error(f"no such fault: {', '.join(unknown)}")
    for database in options.databases:
        print(f"{database}, seed {options.seed}")
        with ExitStack() as stack:
            postgres = Postgres() if database == "postgres" else None
            if postgres:
                stack.callback(postgres.remove)
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            arena = Arena(folder, options.seed, postgres, STAGED if options.forked else UNSTAGED)
            stack.callback(arena.close)
            possible = faults.ON_POSTGRES if postgres else faults.ON_SQLITE
            run(
                arena,
                [each for each in possible if each.__name__ in options.faults or not options.faults],
                options,
            )


main()
