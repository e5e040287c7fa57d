"""`python -m benchmarks.engine` times each level in machine code, in plain Python and in the baseline."""

import statistics
import time
from collections.abc import Callable
from random import Random
from unittest.mock import patch

from app.computer import choose
from app.computer.arena.matches import Match, play_game
from app.computer.compiled import loading
from app.rules import CHANCE, Observation, new_game, observe, replay

from .baseline import BASELINE, baseline_module

ROUNDS = 3
_TURNS = 60

Chooser = Callable[[Observation, int, Random], str]


def _choose_in_plain_python(observation: Observation, level: int, random: Random) -> str:
    with patch.object(loading, "is_compiled", lambda: False):
        return choose(observation, level, random)


def _milliseconds_per_turn(chooser: Chooser, level: int, decisions: list[Observation]) -> float:
    started = time.process_time()
    for observation in decisions:
        chooser(observation, level, Random(0))
    return 1000 * (time.process_time() - started) / decisions[-1].turn_number


def main() -> None:
    steps = replay(new_game(), play_game(Match("4:0", "4:0", seed=1, max_turns=_TURNS), 0).actions)
    decisions = [observe(state, state.pending[-1].player) for state, _, _ in steps if state.actor != CHANCE]
    choosers: dict[str, Chooser] = {
        "machine code": choose,
        BASELINE: baseline_module("computer").choose,
        "plain Python": _choose_in_plain_python,
    }
    print(f"CPU ms per turn, median of {ROUNDS} alternating rounds\nlevel", *(f"{it:>14}" for it in choosers))
    for level in (1, 2, 3, 4):
        able = list(choosers.values())[: 2 if level == 4 else 3]
        rounds = [[_milliseconds_per_turn(it, level, decisions) for it in able] for _ in range(ROUNDS)]
        print(f"{level:5}", *(f"{statistics.median(times):14.1f}" for times in zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
