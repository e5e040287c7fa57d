"""Fits the network to samples, by backpropagation of the cross-entropy and Adam."""

import math
from typing import Annotated

import numpy as np

from app.computer.compiled.features import INPUTS, Features, find_attacks, list_features, next_mover
from app.computer.compiled.jit import compilable
from app.computer.compiled.network import FIRST, LEAK, SECOND, Network, add_rows, value_of
from app.computer.compiled.records import Array, Record
from app.rules import WHITE

from .self_play import Sample

Vector = Annotated[Array, "f4"]
_ZERO, _ONE, _LEAK = np.float32(0), np.float32(1), np.float32(LEAK)
_MOMENTUM, _SMOOTHING, _EPSILON = np.float32(0.9), np.float32(0.998), np.float32(3e-3)
_WEIGHT_DECAY = np.float32(0.01)
# Keeps the averages of inputs that never occur from becoming denormal numbers, which are slow.
_TINY = np.float32(1e-12)
# A weight of 1 becomes this number in a Network. The first layer's sums then have room from -32 to 32.
_SCALES = {
    "first": 2**10,
    "first_bias": 2**10,
    "second": 2**12,
    "second_bias": 2**22,
    "output": 2**-22,
    "output_bias": 1,
}


class Weights(Record):
    """Holds a Network's weights as fractions, so that they can change in small steps."""

    first: Annotated[Array, "f4", INPUTS, FIRST]
    first_bias: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND, FIRST]
    second_bias: Annotated[Array, "f4", SECOND]
    output: Annotated[Array, "f4", SECOND]
    output_bias: Annotated[Array, "f4", 16]


class Units(Record):
    first: Annotated[Array, "f4", FIRST]
    slopes: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND]
    features: Annotated[Features, Features]


def round_weights(weights: Weights, network: Network) -> None:
    for name, scale in _SCALES.items():
        scaled = getattr(weights, name) * scale
        setattr(network, name, scaled if name.startswith("output") else np.rint(scaled))


def take_weights(weights: Weights, network: Network) -> None:
    for name, scale in _SCALES.items():
        setattr(weights, name, getattr(network, name) / scale)


@compilable
def _forward(weights: Weights, units: Units) -> float:
    first, second = units.first, units.second
    for unit in range(FIRST):
        first[unit] = weights.first_bias[unit]
    add_rows(weights, first, units.features.inputs, units.features.count, False)
    for unit in range(FIRST):
        first[unit] = max(first[unit], _ZERO)
    log_odds = weights.output_bias[0]
    for unit in range(SECOND):
        total = weights.second_bias[unit]
        for source in range(FIRST):
            total += weights.second[unit, source] * first[source]
        second[unit] = max(total, _LEAK * total)
        log_odds += second[unit] * weights.output[unit]
    return value_of(log_odds)


@compilable
def add_gradient(weights: Weights, gradient: Weights, units: Units, sample: Sample, hidden: int) -> float:
    """Adds the gradient of one sample, in which the player `hidden` has UNKNOWN cards. Returns the value."""
    features, slopes = units.features, units.slopes
    find_attacks(sample.position, features)
    list_features(sample.position, features, hidden)
    for unit in range(FIRST):
        slopes[unit] = 0
    value = _forward(weights, units)
    error = np.float32(value - (sample.target if next_mover(sample.position) == WHITE else 1 - sample.target))
    gradient.output_bias[0] += error
    for unit in range(SECOND):
        gradient.output[unit] += error * units.second[unit]
        share = error * weights.output[unit] * (_ONE if units.second[unit] > 0 else _LEAK)
        gradient.second_bias[unit] += share
        for source in range(FIRST):
            gradient.second[unit, source] += share * units.first[source]
            slopes[source] += share * weights.second[unit, source]
    for unit in range(FIRST):
        slopes[unit] = slopes[unit] if units.first[unit] > 0 else _ZERO
        gradient.first_bias[unit] += slopes[unit]
    for index in range(features.count):
        row = features.inputs[index]
        for unit in range(FIRST):
            gradient.first[row, unit] += slopes[unit]
    return value


def add_gradients(
    weights: Weights, gradient: Weights, units: Units, samples: Annotated[Array, Sample], count: int
) -> None:
    """Adds the gradients of `count` random samples, in each of which one hand or none is hidden."""
    for _ in range(count):
        add_gradient(
            weights, gradient, units, samples[np.random.randint(len(samples))], np.random.randint(-1, 2)
        )


def descend(weights: Vector, gradient: Vector, mean: Vector, variance: Vector, rate: float) -> None:
    """Takes one step of Adam with weight decay, and clears the gradient."""
    step = np.float32(rate)
    for index in range(len(weights)):
        slope = gradient[index] + _TINY
        gradient[index] = 0
        mean[index] = slope + _MOMENTUM * (mean[index] - slope)
        variance[index] = slope * slope + _SMOOTHING * (variance[index] - slope * slope)
        pull = mean[index] / (math.sqrt(variance[index]) + _EPSILON) + _WEIGHT_DECAY * weights[index]
        weights[index] -= step * pull
