"""`python -m benchmarks.endings` counts how often a level wins a won ending with only pawns left to buy."""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median

from app.computer.arena.matches import MAX_TURNS, Match, play_game
from app.computer.judge import chance_of
from app.computer.levels import is_ending
from app.rules import WHITE, State, new_game, replay
from scripts.training.starts import ending

# Each ending lists White's pieces and Black's.
ENDINGS = [("KQ", "K"), ("KR", "K"), ("KBN", "K"), ("KQPPP", "KPPP"), ("KRRPPPPP", "KNPPPPP")]
CLEAR_LEAD = 0.9


def clear_leads() -> Iterator[State]:
    """Yields, from each game played without search, the first turn of an ending that White clearly leads."""
    for seed in count():
        for state, _, _ in replay(new_game(), play_game(Match("4:0", "4:0", seed), 0).actions):
            is_turn = state.decision == "move" and state.turn == WHITE
            if is_turn and is_ending(state) and CLEAR_LEAD <= chance_of(state) < 0.98:
                yield state
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["4"], help="White, as in the arena")
    parser.add_argument("--defender", default="4:300")
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    starts = {
        f"{white} against {black}": [ending(white, black, Random(seed)) for seed in range(arguments.games)]
        for white, black in ENDINGS
    } | {"clear leads from its own games": list(islice(clear_leads(), arguments.games))}
    for name, states in starts.items():
        for player in arguments.players:
            turns, lost = [], 0
            for seed, start in enumerate(states):
                match = Match(player, arguments.defender, seed, max_turns=start.turn_number + MAX_TURNS - 1)
                outcome = play_game(match, 0, start=start)
                turns += [outcome.turns - start.turn_number + 1] if outcome.points == 1 else []
                lost += outcome.points == 0
            result = f"won {len(turns)} and lost {lost} of {len(states)}; median {median(turns or [0])} turns"
            print(f"{name}, {player}: {result}", flush=True)


if __name__ == "__main__":
    main()
