"""`python -m benchmarks.strength` plays each level against the one below, and level 4 against OpenSpiel."""

import sys

from app.computer.arena.matches import Match
from app.computer.arena.results import summary
from app.rules import Options

from .matches import match_parser, play_or_resume

SEED = 2024
# Each pairing has a target: the least share of the points that its first player should get.
PAIRINGS = {
    "1": (Match("1", "random", SEED), 0.9),
    "2": (Match("2", "1", SEED), 0.75),
    "3": (Match("3", "2", SEED), 0.7),
    "4": (Match("4", "3", SEED), 0.8),
    "unlimited": (Match("4", "3", SEED, Options(unlimited_supply=True)), 0.5),
    "openspiel": (Match("4", "benchmarks.openspiel_player:Ismcts", SEED), 0.8),
}


def main() -> int:
    parser = match_parser(__doc__, games=200)
    parser.add_argument("--only", choices=PAIRINGS, action="append")
    arguments = parser.parse_args()
    missed = False
    for name in arguments.only or PAIRINGS:
        match, target = PAIRINGS[name]
        outcomes = play_or_resume(match, range(arguments.games), arguments.processes, arguments.keep)
        is_met = sum(outcome.points for outcome in outcomes) >= target * len(outcomes)
        print(
            f"{summary(match, outcomes)}\nTarget {target:.0%}: {'met' if is_met else 'MISSED'}\n", flush=True
        )
        missed |= not is_met
    return missed


if __name__ == "__main__":
    sys.exit(main())
