"""Tunes the evaluation's weights by self-play: `python scripts/tune_evaluation.py [--rounds 4]`.

In each round level 2 plays itself. A logistic regression then fits every turn's features to how the
game went on (TD(lambda)), pulled toward the round's old weights. Needs benchmarks/requirements.txt.
"""

import argparse
import importlib
import json
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from app.computer.arena.matches import Match, play_game
from app.computer.arena.players import Level
from app.computer.arena.results import wilson_interval
from app.computer.engine import evaluation as evaluation_module
from app.computer.engine.evaluation import HAND, Evaluation, chance_of
from app.computer.engine.features import HOLDINGS, SIDE, TACTICS, board_features, holdings_features
from app.computer.engine.position import PROMOTION, RESERVE, position_of
from app.computer.processes import ProcessPool, usable_cores
from app.rules import Observation, State, new_game, replay
from app.rules.model.material import CARDS

WEIGHTS = Path(evaluation_module.__file__).with_name("weights.json")
NAMES = (*SIDE, *HOLDINGS, *HAND, *TACTICS)
MAX_TURNS = 100
LAMBDA = 0.8
# This share of decisions is left to level 1, so that the games also show what mistakes cost.
EXPLORATION = 0.1


class Explorer(Level):
    def choose(self, observation: Observation) -> str:
        self.level = 1 if self.random.random() < EXPLORATION else 2
        return super().choose(observation)


class Sample(NamedTuple):
    # Each turn has a row of its player's features, or None if that player takes the last king.
    rows: list[list[float] | None]
    # The last row's player scored these points. They are None if the game was cut short.
    last_points: float | None


def features_of(state: State) -> list[float] | None:
    position = position_of(state, state.turn)
    board = board_features(position)
    if board is None:
        return None
    our_board, their_board, tactics = board
    ours, theirs = (
        (*on_board, *holdings_features(side[RESERVE:PROMOTION]), *map(state.hands[color].count, CARDS))
        for on_board, side, color in (
            (our_board, position.us, state.turn),
            (their_board, position.them, 1 - state.turn),
        )
    )
    return [*(own - other for own, other in zip(ours, theirs, strict=True)), *tactics]


def self_play(weights: dict[str, float], seed: int, number: int) -> Sample:
    match = Match("2", "2", seed, max_turns=MAX_TURNS)
    explorer = partial(Explorer, level=2, evaluation=Evaluation(weights))
    outcome = play_game(match, 2 * number, [explorer, explorer])
    steps = replay(new_game(match.options), outcome.actions)
    starts = [state for state, _, _ in steps if state.decision == "move"]
    return Sample([features_of(state) for state in starts], None if outcome.winner is None else 1.0)


def targets_of(sample: Sample, weights: Any) -> list[float]:
    """Blends, for each row, the later turns' estimates and the result. The nearest turns count most."""
    estimates = [1.0 if row is None else chance_of(float(np.dot(row, weights))) for row in sample.rows]
    targets = [estimates[-1] if sample.last_points is None else sample.last_points]
    for estimate in reversed(estimates[1:]):
        targets.append(1 - ((1 - LAMBDA) * estimate + LAMBDA * targets[-1]))
    return [target for row, target in zip(sample.rows, reversed(targets), strict=True) if row is not None]


def fitted(samples: list[Sample], old: dict[str, float]) -> dict[str, float]:
    """Fits the weights by Newton's method, and recomputes the targets from them at each iteration."""
    rows = np.array([row for sample in samples for row in sample.rows if row is not None], dtype=float)
    weights = start = np.array([old[name] for name in NAMES])
    # A weight is expected to stay within about a third of its size.
    pull = 4 / (np.abs(start) / 3 + 0.012) ** 2
    for _ in range(6):
        targets = np.array([target for sample in samples for target in targets_of(sample, weights)])
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (chances - targets) + pull * (weights - start)
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(pull)
        weights = weights - np.linalg.solve(curvature, slope)
    return {name: round(float(weight), 4) for name, weight in zip(NAMES, weights, strict=True)}


def trial(new: dict[str, float], old: dict[str, float], seed: int, number: int) -> float:
    players = [partial(Level, level=2, evaluation=Evaluation(weights)) for weights in (new, old)]
    match = Match("new", "old", seed, max_turns=MAX_TURNS)
    return play_game(match, number, players[::-1] if number % 2 else players).points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=400, help="of self-play in a round")
    parser.add_argument("--trial", type=int, default=200, help="games of the new weights against the old")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=usable_cores())
    parser.add_argument(
        "--weights", type=Path, default=WEIGHTS, help="read, and replaced if the new ones win"
    )
    arguments = parser.parse_args()
    seeds = Random(arguments.seed)
    weights = old = json.loads(arguments.weights.read_text())
    samples: list[Sample] = []
    with ProcessPool(arguments.processes) as pool:
        for _ in range(arguments.rounds):
            games = pool.map(partial(self_play, weights, seeds.getrandbits(32)), range(arguments.games))
            samples = samples[-2 * arguments.games :] + list(tqdm(games, total=arguments.games, disable=None))
            weights = fitted(samples, weights)
        points = sum(pool.map(partial(trial, weights, old, seeds.getrandbits(32)), range(arguments.trial)))
    low, high = wilson_interval(points, arguments.trial)
    print(f"The new weights score {points / arguments.trial:.1%} (95%: {low:.1%} to {high:.1%}).")
    if points > arguments.trial / 2:
        arguments.weights.write_text(json.dumps(weights, indent=2) + "\n")
        print(f"Written to {arguments.weights}.")
    else:
        print(f"The old ones stay. The new ones were:\n{json.dumps(weights)}")


if __name__ == "__main__":
    # The workers can import this script's functions only under its own name.
    importlib.import_module(Path(__file__).stem).main()
