"""Alternates self-play and learning, and keeps a checkpoint to go on from."""

import math
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from app.computer.compiled.network import ENDINGS, FIRST, SECOND, WHOLE_GAME, Activations, Network, load, save

from .learning import add_gradients, descend
from .self_play import Game, Sample, keep_samples, play_game, seed
from .starts import ending_starts, whole_game_start

GAMES_PER_CHECKPOINT = 2000
_BATCH = 512
# The latest _SAMPLES positions are kept, and each is learned from _USES times on average.
_SAMPLES, _USES = 400_000, 1.5
_FIRST_RATE, _LAST_RATE = 1e-3, 2e-5
_DECAY = 0.92


def _randomize(network: Network, number: int) -> None:
    random = np.random.default_rng(number)
    network.first[:] = random.normal(0, 0.03, network.first.shape)
    network.first_bias[:] = 0.1
    network.second[:] = random.normal(0, math.sqrt(2 / FIRST), network.second.shape)
    network.second_bias[:] = 0.1
    network.output[:] = random.normal(0, math.sqrt(1 / SECOND), SECOND)


class Training:
    """Trains one network, and resumes from the checkpoint in `folder` if there is one.

    The whole game's network starts from random weights. Given `whole_game`, a file of that network's weights,
    this trains the endings' network from them instead.
    """

    def __init__(self, folder: Path, games: int, number: int, whole_game: Path | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._games, self._seed = folder, games, number
        self.played = 0
        # These are the weights, the gradient and Adam's two averages, each as a network and as a vector.
        self._networks: list[Any] = [Network.zeros() for _ in range(4)]
        self._vectors = [np.frombuffer(network.base, np.float32) for network in self._networks]
        if whole_game:
            load(self._networks[0], whole_game)
            self._model, self._start = ENDINGS, ending_starts(whole_game)
        else:
            _randomize(self._networks[0], number)
            self._model, self._start = WHOLE_GAME, whole_game_start
        self._samples, self._kept = np.zeros(_SAMPLES, Sample.dtype()), 0
        if (folder / "checkpoint.npz").exists():
            with np.load(folder / "checkpoint.npz") as saved:
                for vector, values in zip(self._vectors, saved["vectors"], strict=True):
                    vector[:] = values
                self._samples[:] = saved["samples"]
                self.played, self._kept = saved["counts"].tolist()

    @property
    def weights_file(self) -> Path:
        return self._folder / f"{self._model.weights.stem}-{self.played:07}.npz"

    def run(self) -> Iterator[None]:
        """Yields after each game. An interrupted run ends with the same weights as an unbroken one."""
        game, units, (network, gradient, *_) = Game.zeros(), Activations.zeros(), self._networks
        weights, slopes, mean, variance = self._vectors
        while self.played < self._games:
            random = Random(f"training:{self._seed}:{self.played}")
            dice, start = random.getrandbits(32), self._start(random)
            seed(dice)
            play_game(network, game, *start, self._model.discount)
            keep_samples(game, self._samples, self._kept, _DECAY)
            before, self._kept = self._kept, self._kept + game.length
            for _ in range(int(self._kept * _USES) // _BATCH - int(before * _USES) // _BATCH):
                add_gradients(network, gradient, units, self._samples[: self._kept], _BATCH)
                descend(weights, slopes, mean, variance, self._rate())
            self.played += 1
            if self.played % GAMES_PER_CHECKPOINT == 0 or self.played == self._games:
                self._save()
            yield

    def _rate(self) -> float:
        # Adam's averages begin at zero, so the first steps are kept small.
        warm_up = min(1.0, self._kept / 100_000)
        return warm_up * (
            _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * math.pow(1 - self.played / self._games, 1.5)
        )

    def _save(self) -> None:
        unfinished = self._folder / "unfinished.npz"
        save(self._networks[0], unfinished)
        unfinished.replace(self.weights_file)
        np.savez(unfinished, vectors=self._vectors, samples=self._samples, counts=[self.played, self._kept])
        unfinished.replace(self._folder / "checkpoint.npz")
