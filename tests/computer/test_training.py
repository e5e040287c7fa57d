"""Tests the training on a few games."""

import subprocess
import sys

import numpy as np
import pytest

pytestmark = pytest.mark.complete


@pytest.fixture
def run(monkeypatch):
    """Imports the training only when a test needs it, because importing compiles it."""
    from scripts.training import run

    monkeypatch.setattr(run, "GAMES_PER_CHECKPOINT", 4)
    monkeypatch.setattr(run, "_SAMPLES", 20_000)
    return run


def trained(run, folder, games, whole_game, stop_at=None):
    training = run.Training(folder, games, 0, whole_game)
    for _ in training.run():
        if training.played == stop_at:
            break
    return training


@pytest.mark.parametrize("endings", [False, True])
def test_an_interrupted_run_ends_with_the_same_weights(run, tmp_path, endings):
    whole_game = run.WHOLE_GAME.weights if endings else None
    unbroken = trained(run, tmp_path / "unbroken", 10, whole_game)
    trained(run, tmp_path / "broken", 10, whole_game, stop_at=6)
    assert run.Training(tmp_path / "broken", 10, 0, whole_game).played == 4
    resumed = trained(run, tmp_path / "broken", 10, whole_game)
    with np.load(unbroken.weights_file) as one, np.load(resumed.weights_file) as other:
        assert all(np.array_equal(one[name], other[name]) for name in one)


def test_one_command_trains_both_networks(tmp_path):
    command = [sys.executable, "-m", "scripts.training", tmp_path, "--games=2", "--endings=2"]
    files = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert files == [f"{tmp_path}/weights-0000002.npz", f"{tmp_path}/endings/endings-0000002.npz"]
    with np.load(files[0]) as first, np.load(files[1]) as second:
        assert np.allclose(first["first"], second["first"], atol=0.01)


def test_the_gradient_is_that_of_the_cross_entropy(run):
    from app.computer.compiled.network import Activations, Network, evaluate, load
    from app.computer.compiled.position import NOBODY, position_of
    from scripts.training.learning import add_gradients
    from scripts.training.self_play import Sample
    from tests.support.diagrams import state_of

    network, gradient, position = Network.zeros(), Network.zeros(), position_of(state_of())
    load(network)
    samples = np.array([(position, 1)], Sample.dtype())
    add_gradients(network, gradient, Activations.zeros(), samples, 1)

    def loss_with(name, place, change):
        network[name][place] += change
        loss = -np.log(evaluate(network, Activations.zeros(), position, NOBODY))
        network[name][place] -= change
        return loss

    for name in network.dtype.names:
        place = np.unravel_index(np.abs(gradient[name]).argmax(), gradient[name].shape)
        slope = (loss_with(name, place, 1e-3) - loss_with(name, place, -1e-3)) / 2e-3
        assert slope == pytest.approx(gradient[name][place], rel=0.03), name
