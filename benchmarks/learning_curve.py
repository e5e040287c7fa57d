"""`python -m benchmarks.learning_curve WEIGHTS...` plays a training's earlier weights against its last."""

import argparse
from functools import partial
from pathlib import Path
from random import Random

from app.computer.arena.matches import Match, play_game
from app.computer.arena.results import wilson_interval
from app.computer.compiled.engine import Engine
from app.computer.compiled.network import WHOLE_GAME
from app.rules import Observation


class _WithoutSearch:
    def __init__(self, engine: Engine, _: Random) -> None:
        self._engine = engine

    def choose(self, observation: Observation) -> str:
        values = self._engine.values(observation, 0)
        return max(values, key=values.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    *earlier, last = arguments.weights
    for path in earlier:
        players = [
            partial(_WithoutSearch, Engine(WHOLE_GAME._replace(weights=each), is_compiled=True))
            for each in (path, last)
        ]
        match, games = Match(path.name, last.name, seed=2024), arguments.games
        points = sum(play_game(match, n, players[:: -1 if n % 2 else 1]).points for n in range(games))
        low, high = wilson_interval(points, games)
        print(f"{path.name}: {points / games:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
