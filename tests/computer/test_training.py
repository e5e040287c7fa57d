"""Training, on a few games."""

import numpy as np
import pytest

pytestmark = pytest.mark.complete


@pytest.fixture
def run(monkeypatch):
    """Imported late, as that compiles it."""
    from app.computer.training import run

    monkeypatch.setattr(run, "GAMES_PER_CHECKPOINT", 4)
    monkeypatch.setattr(run, "_SAMPLES", 20_000)
    return run


def trained(run, folder, games, stop_at=None):
    folder.mkdir(exist_ok=True)
    training = run.Training(folder, games, 0)
    for _ in training.run():
        if training.played == stop_at:
            break
    return training


def test_an_interrupted_run_ends_with_the_same_weights(run, tmp_path):
    unbroken = trained(run, tmp_path / "unbroken", 10)
    trained(run, tmp_path / "broken", 10, stop_at=6)
    assert run.Training(tmp_path / "broken", 10, 0).played == 4
    resumed = trained(run, tmp_path / "broken", 10)
    with np.load(unbroken.weights_file) as one, np.load(resumed.weights_file) as other:
        assert all(np.array_equal(one[name], other[name]) for name in one)


def test_the_gradient_is_that_of_the_cross_entropy(run):
    from app.computer.compiled.network import Activations, Network, evaluate, load
    from app.computer.compiled.position import NOBODY, position_of
    from app.computer.training.learning import add_gradients
    from app.computer.training.self_play import Sample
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
