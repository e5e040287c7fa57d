"""`python -m benchmarks.engine` compares the speed of level 3, batched NumPy and the compiled engine."""

import os

# Every contestant gets one core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import time
from collections.abc import Callable
from random import Random

import numpy as np

from app.computer.arena.matches import Match, play_game
from app.computer.compiled.features import MAX_FEATURES, Features, find_attacks, list_features
from app.computer.compiled.jit import Array
from app.computer.compiled.player import new_tree
from app.computer.compiled.position import NOBODY, position_of
from app.computer.compiled.search import ANY, begin, grow
from app.computer.engine.evaluation import Evaluation, tuned
from app.computer.engine.position import Position
from app.computer.levels import choose
from app.rules import State, apply, new_game, observe, replay

from .playouts import Playout, play_out, seed
from .rules import STEPS, play_gamble_chess

ROUNDS = 3
_STATES = 10


class _Counting(Evaluation):
    calls = 0

    def score(self, position: Position) -> tuple[float, bool]:
        self.calls += 1
        return super().score(position)


def _inputs_of(states: list[State]) -> Array:
    """Returns a row of input numbers per state, padded with -1, whose weights the NumPy network zeroes."""
    features, rows = Features.zeros(), np.full((len(states), MAX_FEATURES), -1)
    for row, state in zip(rows, states, strict=True):
        position = position_of(state)
        find_attacks(position, features)
        list_features(position, features, NOBODY)
        row[: features.count] = features.inputs[: features.count]
    return rows[:, : (rows >= 0).sum(1).max()]


def contestants() -> dict[str, Callable[[], int]]:
    """Returns the functions to time, by name. Each returns how many positions it has handled."""
    steps = replay(new_game(), play_game(Match("4:0", "4:0", seed=1), 0).actions)
    states = [before for before, _, _ in steps if before.decision == "move"]
    states = states[: -1 : max(1, len(states) // _STATES)]
    trees, playout = new_tree(), Playout.zeros()
    network = trees["network"][0]
    first = np.vstack([network["first"], np.zeros_like(network["first_bias"])])
    children = [[apply(state, action) for action in state.legal] for state in states]
    batches = [_inputs_of([child for child in each if child.winner is None]) for each in children]

    def level_3() -> int:
        counting = _Counting(tuned().weights)
        for state in states:
            choose(observe(state, state.turn), 3, Random(0), evaluation=counting)
        return counting.calls

    def batched(with_rules: bool) -> int:
        for state, inputs in 20 * list(zip(states, batches, strict=True)):
            for action in state.legal if with_rules else ():
                apply(state, action)
            units = np.maximum(first[inputs].sum(1) + network["first_bias"], 0)
            units = np.maximum(units @ network["second"].T + network["second_bias"], 0)
            np.exp(-(units @ network["output"] + network["output_bias"]))
        return 20 * sum(map(len, batches))

    def level_4() -> int:
        count = 0
        for state in states:
            begin(trees, position_of(state))
            grow(trees, 20_000, ANY)
            count += int(trees["edge_count"][0])
        return count

    def python_rules() -> int:
        play_gamble_chess(Random(0))
        return STEPS

    def compiled_rules() -> int:
        seed(0)
        playout.steps, start = 0, position_of(new_game())
        for _ in range(5000):
            play_out(playout, start, 1000)
        return int(playout.steps)

    return {
        "level 3's search": level_3,
        "NumPy's network, app.rules' moves, features for free": lambda: batched(True),
        "NumPy's network, moves and features for free": lambda: batched(False),
        "level 4's search": level_4,
        "random play in app.rules": python_rules,
        "random play in the compiled rules": compiled_rules,
    }


def _rate(contestant: Callable[[], int]) -> float:
    started = time.process_time()
    return contestant() / (time.process_time() - started)


def main() -> None:
    named = contestants()
    rounds = [[_rate(contestant) for contestant in named.values()] for _ in range(ROUNDS)]
    print(f"Positions per CPU second, median of {ROUNDS} alternating rounds")
    for name, rates in zip(named, zip(*rounds, strict=True), strict=True):
        print(f"{name:56}{statistics.median(rates):12,.0f}")


if __name__ == "__main__":
    main()
