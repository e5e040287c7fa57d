"""`python -m benchmarks.learning_curve WEIGHTS...` plays a training's earlier weights against its last."""

import argparse
import math
from functools import partial
from pathlib import Path
from random import Random

from app.computer.arena.matches import Match, play_game
from app.computer.arena.results import wilson_interval
from app.computer.compiled.network import WHOLE_GAME
from app.computer.compiled.player import Engine
from app.rules import Observation


class _WithoutSearch:
    def __init__(self, engine: Engine, random: Random) -> None:
        self._engine, self._random = engine, random

    def choose(self, observation: Observation) -> str:
        return self._engine.best_action(observation, self._random, 0, math.inf)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    *earlier, last = arguments.weights
    for path in earlier:
        players = [
            partial(_WithoutSearch, Engine(WHOLE_GAME._replace(weights=each))) for each in (path, last)
        ]
        match, games = Match(path.name, last.name, seed=2024), arguments.games
        points = sum(play_game(match, n, players[:: -1 if n % 2 else 1]).points for n in range(games))
        low, high = wilson_interval(points, games)
        print(f"{path.name}: {points / games:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
