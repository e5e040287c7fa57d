"""Runs self-play and learning side by side in rounds, and keeps a checkpoint to go on from."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from app.computer.compiled.compiler import compiled
from app.computer.compiled.features import NOTHING
from app.computer.compiled.network import ENDINGS, FIRST, SECOND, WHOLE_GAME, Network, load, save

from .learning import Units, Weights, add_gradients, descend, round_weights, take_weights
from .self_play import Game, Sample, keep_samples, play_game, seed
from .starts import Start, ending_starts, whole_game_start

GAMES_PER_ROUND, ROUNDS_PER_CHECKPOINT = 100, 200
_BATCH = 1024
# The latest _SAMPLES positions are kept, and each is learned from _USES times on average. A larger store
# learns more slowly, because its targets come from older weights.
_SAMPLES, _USES = 200_000, 1.5
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-5
# Each unit of the second layer adds up many positive inputs, so its weights take smaller steps.
_RATE_SHARES = {"second": 0.3, "second_bias": 0.3}
_DECAY = 0.92

_seed, _play_game, _keep_samples = compiled(seed), compiled(play_game), compiled(keep_samples)
_add_gradients, _descend = compiled(add_gradients), compiled(descend)


def _randomize(weights: Weights, number: int) -> None:
    random = np.random.default_rng(number)
    weights.first[:] = random.normal(0, 0.03, weights.first.shape)
    weights.first[NOTHING] = 0
    weights.first_bias[:] = 0.1
    weights.second[:] = random.normal(0, math.sqrt(2 / FIRST), weights.second.shape)
    weights.second_bias[:] = 0.1
    weights.output[:] = random.normal(0, math.sqrt(1 / SECOND), SECOND)


class Training:
    """Trains one network, and resumes from the checkpoint in `folder` if there is one.

    The whole game's network starts from random weights. Given `whole_game`, a file of that network's weights,
    this trains the endings' network from them instead.
    """

    def __init__(self, folder: Path, games: int, number: int, whole_game: Path | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._games, self._seed = folder, games, number
        self.played = 0
        self._network, self._units = Network.zeros(), Units.zeros()
        # These are the weights, the gradient and Adam's two averages, each as a record and as a vector.
        self._records: list[Any] = [Weights.zeros() for _ in range(4)]
        self._vectors = [np.frombuffer(record.base, np.float32) for record in self._records]
        if whole_game:
            load(self._network, whole_game)
            take_weights(self._records[0], self._network)
            self._model, self._start = ENDINGS, ending_starts(whole_game)
        else:
            _randomize(self._records[0], number)
            self._model, self._start = WHOLE_GAME, whole_game_start
        self._samples, self._kept, self._steps = np.zeros(_SAMPLES, Sample.dtype()), 0, 0
        if (folder / "checkpoint.npz").exists():
            with np.load(folder / "checkpoint.npz") as saved:
                for vector, values in zip(self._vectors, saved["vectors"], strict=True):
                    vector[:] = values
                self._samples[:] = saved["samples"]
                self.played, self._kept, self._steps = saved["counts"].tolist()
        round_weights(self._records[0], self._network)

    @property
    def weights_file(self) -> Path:
        return self._folder / f"{self._model.weights.stem}-{self.played:07}.npz"

    def run(self, threads: int) -> Iterator[int]:
        """Yields the count of each round's games. Neither `threads` nor an interruption changes the result.

        A round's games are played with the weights as it begins, while the earlier games are learned from.
        """
        games = [Game.zeros() for _ in range(GAMES_PER_ROUND)]
        with ThreadPoolExecutor(threads) as pool:
            while count := min(GAMES_PER_ROUND, self._games - self.played):
                random = Random(f"training:{self._seed}:{self.played}")
                tasks = [pool.submit(self._learn, random.getrandbits(32))]
                for game in games[:count]:
                    tasks.append(pool.submit(self._play, game, self._start(random), random.getrandbits(32)))
                for task in tasks:
                    task.result()
                for game in games[:count]:
                    _keep_samples(game, self._samples, self._kept, _DECAY)
                    self._kept += int(game.length)
                self.played += count
                round_weights(self._records[0], self._network)
                if self.played % (GAMES_PER_ROUND * ROUNDS_PER_CHECKPOINT) == 0 or self.played == self._games:
                    self._save()
                yield count

    def _play(self, game: Game, start: Start, dice: int) -> None:
        _seed(dice)
        _play_game(self._network, game, *start, self._model.discount)

    def _learn(self, dice: int) -> None:
        weights, gradient, *_ = self._records
        layers = {name: [it[name].ravel() for it in self._records] for name, _, _ in Weights.fields()}
        _seed(dice)
        while (self._steps + 1) * _BATCH <= self._kept * _USES:
            _add_gradients(weights, gradient, self._units, self._samples[: self._kept], _BATCH)
            for name, (numbers, slopes, mean, variance) in layers.items():
                _descend(numbers, slopes, mean, variance, self._rate() * _RATE_SHARES.get(name, 1.0))
            self._steps += 1

    def _rate(self) -> float:
        # Adam's averages begin at zero, so the first steps are kept small.
        warm_up = min(1.0, (self._steps + 1) / 500)
        return warm_up * (
            _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * math.pow(1 - self.played / self._games, 1.5)
        )

    def _save(self) -> None:
        unfinished = self._folder / "unfinished.npz"
        save(self._network, unfinished)
        unfinished.replace(self.weights_file)
        counts = [self.played, self._kept, self._steps]
        np.savez(unfinished, vectors=self._vectors, samples=self._samples, counts=counts)
        unfinished.replace(self._folder / "checkpoint.npz")
