"""How often a level wins a won ending, with nothing left to buy: `python -m benchmarks.endings`."""

import argparse
from random import Random
from statistics import median

from app.computer.arena.matches import Match, play_game
from app.computer.training.starts import ending

# White's pieces and Black's.
ENDINGS = [("KQ", "K"), ("KR", "K"), ("KBN", "K"), ("KQPPP", "KPPP"), ("KRRPPPPP", "KNPPPPP")]
MAX_TURNS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["4"], help="White, as in the arena")
    parser.add_argument("--defender", default="4:300")
    parser.add_argument("--games", type=int, default=10)
    arguments = parser.parse_args()
    for white, black in ENDINGS:
        for player in arguments.players:
            outcomes = [
                play_game(Match(player, arguments.defender, seed, max_turns=MAX_TURNS), 0, start=start)
                for seed in range(arguments.games)
                for start in [ending(white, black, Random(seed))]
            ]
            turns = [outcome.turns for outcome in outcomes if outcome.points == 1]
            lost = sum(outcome.points == 0 for outcome in outcomes)
            result = (
                f"won {len(turns)} and lost {lost} of {len(outcomes)}; median {median(turns or [0])} turns"
            )
            print(f"{white} against {black}, {player}: {result}", flush=True)


if __name__ == "__main__":
    main()
