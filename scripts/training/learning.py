"""Fits the network to samples, by backpropagation of the cross-entropy and Adam."""

import math
from typing import Annotated

import numpy as np

from app.computer.compiled.features import find_attacks, list_features, next_mover
from app.computer.compiled.jit import Array, compiled
from app.computer.compiled.network import FIRST, SECOND, Activations, Network, forward
from app.rules import WHITE

from .self_play import Sample

Vector = Annotated[Array, "f4"]
_ZERO = np.float32(0)
_MOMENTUM, _SMOOTHING, _EPSILON = np.float32(0.9), np.float32(0.998), np.float32(2e-3)
# Keeps the averages of inputs that never occur from becoming denormal numbers, which are slow.
_TINY = np.float32(1e-12)


@compiled
def _add_gradient(network: Network, gradient: Network, units: Activations, error: float) -> None:
    below = np.zeros(FIRST, np.float32)
    gradient.output_bias[0] += error
    for unit in range(SECOND):
        if units.second[unit] > 0:
            gradient.output[unit] += error * units.second[unit]
            share = np.float32(error * network.output[unit])
            gradient.second_bias[unit] += share
            for source in range(FIRST):
                gradient.second[unit, source] += share * units.first[source]
                below[source] += share * network.second[unit, source]
    for unit in range(FIRST):
        below[unit] = below[unit] if units.first[unit] > 0 else _ZERO
        gradient.first_bias[unit] += below[unit]
    for index in range(units.features.count):
        row = units.features.inputs[index]
        for unit in range(FIRST):
            gradient.first[row, unit] += below[unit]


@compiled
def add_gradients(
    network: Network, gradient: Network, units: Activations, samples: Annotated[Array, Sample], count: int
) -> None:
    """Adds the gradients of `count` random samples, in each of which one hand or none is hidden."""
    for _ in range(count):
        sample = samples[np.random.randint(len(samples))]
        find_attacks(sample.position, units.features)
        list_features(sample.position, units.features, np.random.randint(-1, 2))
        target = sample.target if next_mover(sample.position) == WHITE else 1 - sample.target
        units.summed_count = 0
        _add_gradient(network, gradient, units, forward(network, units) - target)


@compiled
def descend(weights: Vector, gradient: Vector, mean: Vector, variance: Vector, rate: float) -> None:
    """Takes one step of Adam, and clears the gradient."""
    step = np.float32(rate)
    for index in range(len(weights)):
        slope = gradient[index] + _TINY
        gradient[index] = 0
        mean[index] = slope + _MOMENTUM * (mean[index] - slope)
        variance[index] = slope * slope + _SMOOTHING * (variance[index] - slope * slope)
        weights[index] -= step * mean[index] / (math.sqrt(variance[index]) + _EPSILON)
