"""`python -m benchmarks.strength` plays each level against the one below, the baseline's, and others."""

import sys

from app.computer.arena.matches import Match
from app.computer.arena.results import summary
from app.rules import Options

from .matches import match_parser, play_or_resume

SEED = 2024
# Each pairing has a target: the least and the most of the points that its first player should get.
PAIRINGS = {
    "1": (Match("1", "random", SEED), 0.9, 1),
    "2": (Match("2", "1", SEED), 0.75, 1),
    "3": (Match("3", "2", SEED), 0.7, 1),
    "4": (Match("4", "3", SEED), 0.8, 1),
    **{f"baseline-{n}": (Match(n, f"benchmarks.baseline:Level{n}", SEED), 0.4, 0.6) for n in "123"},
    "baseline-4": (Match("4", "benchmarks.baseline:Level4", SEED), 0.6, 1),
    # The beginner scores this much against the baseline's level 1.
    "beginner": (Match("benchmarks.beginner:Beginner", "1", SEED), 0.045, 1),
    "unlimited": (Match("4", "3", SEED, Options(unlimited_supply=True)), 0.5, 1),
    "openspiel": (Match("4", "benchmarks.openspiel_player:Ismcts", SEED), 0.8, 1),
}


def main() -> int:
    parser = match_parser(__doc__, games=200)
    parser.add_argument("--only", choices=PAIRINGS, action="append")
    arguments = parser.parse_args()
    missed = False
    for name in arguments.only or PAIRINGS:
        match, least, most = PAIRINGS[name]
        outcomes = play_or_resume(match, range(arguments.games), arguments.processes, arguments.keep)
        is_met = least <= sum(outcome.points for outcome in outcomes) / len(outcomes) <= most
        verdict = f"Target {least:.0%} to {most:.0%}: {'met' if is_met else 'MISSED'}"
        print(f"{summary(match, outcomes)}\n{verdict}\n", flush=True)
        missed |= not is_met
    return missed


if __name__ == "__main__":
    sys.exit(main())
