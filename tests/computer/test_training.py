"""Tests the training on a few games."""

import subprocess
import sys

import numpy as np
import pytest

from app.computer.compiled.compiler import compiled
from app.computer.compiled.network import Activations, Network, evaluate, load
from app.computer.compiled.position import NOBODY, Position, position_of
from scripts.training.learning import Units, Weights, add_gradient, take_weights
from scripts.training.self_play import Sample
from tests.support.diagrams import state_of

pytestmark = pytest.mark.complete


@pytest.fixture
def run(monkeypatch):
    """Imports the training only when a test needs it, because importing compiles it."""
    from scripts.training import run

    monkeypatch.setattr(run, "GAMES_PER_ROUND", 20)
    monkeypatch.setattr(run, "ROUNDS_PER_CHECKPOINT", 2)
    monkeypatch.setattr(run, "_SAMPLES", 20_000)
    return run


def trained(run, folder, games, whole_game, threads, stop_at=None):
    training = run.Training(folder, games, 0, whole_game)
    for _ in training.run(threads):
        if training.played == stop_at:
            break
    return training


@pytest.mark.parametrize("endings", [False, True])
def test_neither_an_interruption_nor_the_count_of_threads_changes_the_weights(run, tmp_path, endings):
    whole_game = run.WHOLE_GAME.weights if endings else None
    unbroken = trained(run, tmp_path / "unbroken", 100, whole_game, 1)
    trained(run, tmp_path / "broken", 100, whole_game, 2, stop_at=60)
    assert run.Training(tmp_path / "broken", 100, 0, whole_game).played == 40
    resumed = trained(run, tmp_path / "broken", 100, whole_game, 3)
    assert resumed._steps > 0
    with np.load(unbroken.weights_file) as one, np.load(resumed.weights_file) as other:
        assert all(np.array_equal(one[name], other[name]) for name in one)


def test_one_command_trains_both_networks(tmp_path):
    command = [sys.executable, "-m", "scripts.training", tmp_path, "--games=2", "--endings=2"]
    files = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert files == [f"{tmp_path}/weights-0000002.npz", f"{tmp_path}/endings/endings-0000002.npz"]
    with np.load(files[0]) as first, np.load(files[1]) as second:
        assert np.array_equal(first["first"], second["first"])


def test_learning_sees_the_engines_value_and_the_gradient_of_its_cross_entropy(run):
    network, weights, gradient = Network.zeros(), Weights.zeros(), Weights.zeros()
    load(network, run.WHOLE_GAME.weights)
    take_weights(weights, network)
    position = position_of(state_of())
    sample = Sample.of({"position": position, "target": 1})

    def value(into):
        return compiled(add_gradient)(weights, into, Units.zeros(), sample, NOBODY)

    def loss_with(name, place, change):
        weights[name][place] += change
        loss = -np.log(value(Weights.zeros()))
        weights[name][place] -= change
        return loss

    assert value(gradient) == pytest.approx(
        evaluate(network, Activations(), Position.unpacked(position), NOBODY)
    )
    for name in weights.dtype.names:
        place = np.unravel_index(np.abs(gradient[name]).argmax(), gradient[name].shape)
        slope = (loss_with(name, place, 1e-3) - loss_with(name, place, -1e-3)) / 2e-3
        assert slope == pytest.approx(gradient[name][place], rel=0.05), name
