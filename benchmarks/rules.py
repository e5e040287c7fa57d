"""`python -m benchmarks.rules` compares the speed of random play in `app.rules` and in python-chess.

A step lists the legal actions and applies one.
"""

import random
import statistics
import time
from collections.abc import Callable

import chess

from app.rules import apply, chance_outcomes, new_game

STEPS = 30_000
ROUNDS = 7
# Random chess drags on with bare kings, where python-chess has little to do.
MAX_PLIES = 400


def play_gamble_chess(rng: random.Random) -> None:
    state = new_game()
    for _ in range(STEPS):
        state = apply(state, rng.choice(chance_outcomes(state) or state.legal))
        if state.winner is not None:
            state = new_game()


def play_chess(rng: random.Random) -> None:
    board = chess.Board()
    for _ in range(STEPS):
        moves = list(board.legal_moves)
        if moves and board.ply() < MAX_PLIES:
            board.push(rng.choice(moves))
        else:
            board = chess.Board()


def steps_per_second(play: Callable[[random.Random], None], seed: int) -> float:
    started = time.process_time()
    play(random.Random(seed))
    return STEPS / (time.process_time() - started)


def main() -> None:
    rounds = [
        (steps_per_second(play_gamble_chess, seed), steps_per_second(play_chess, seed))
        for seed in range(ROUNDS)
    ]
    ours, theirs = (statistics.median(column) for column in zip(*rounds, strict=True))
    print(f"Steps per CPU second, median of {ROUNDS} alternating rounds of {STEPS:,}")
    print(f"app.rules            {ours:9,.0f}")
    print(f"python-chess {chess.__version__:8}{theirs:9,.0f}")
    print(f"ratio                {ours / theirs:9.2f}")


if __name__ == "__main__":
    main()
