"""Runs the value network, which has two layers of rectified units between the features and one output."""

import math
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from app.rules import WHITE

from .decisions import last_king
from .features import INPUTS, MAX_FEATURES, Features, find_attacks, list_features, next_mover
from .jit import Array, Record, compiled
from .position import MOVE, NOBODY, Position

FIRST, SECOND = 128, 32
_ZERO = np.float32(0)


class Model(NamedTuple):
    weights: Path
    # Each turn keeps this share of a value's distance from one half. So a near win beats a distant one.
    discount: float


WHOLE_GAME = Model(Path(__file__).with_name("weights.npz"), 0.996)
# Endings are discounted more. Otherwise a turn's progress in a won ending is less than the network's error.
ENDINGS = Model(Path(__file__).with_name("endings.npz"), 0.99)


class Network(Record):
    first: Annotated[Array, "f4", INPUTS, FIRST]
    first_bias: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND, FIRST]
    second_bias: Annotated[Array, "f4", SECOND]
    output: Annotated[Array, "f4", SECOND]
    output_bias: Annotated[Array, "f4", 1]


class Activations(Record):
    """Keeps the units' values between evaluations. Set `summed_count` to 0 whenever the weights change."""

    sums: Annotated[Array, "f4", FIRST]
    first: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND]
    features: Annotated[Features, Features]
    # `sums` was added up from these features.
    summed: Annotated[Array, "u2", MAX_FEATURES]
    summed_count: Annotated[int, "i8"]
    # `change` counts how often each input has come or gone since then, and `changed` lists those inputs.
    change: Annotated[Array, "i1", INPUTS]
    changed: Annotated[Array, "u2", 2 * MAX_FEATURES]
    factors: Annotated[Array, "f4", 2 * MAX_FEATURES]


@compiled
def _list_changes(units: Activations) -> int:
    """Lists the inputs that have changed since the last sum, and returns their count."""
    features, count = units.features, 0
    for index in range(units.summed_count):
        units.change[units.summed[index]] -= 1
    for index in range(features.count):
        units.change[features.inputs[index]] += 1
    for inputs, length in ((units.summed, units.summed_count), (features.inputs, features.count)):
        for index in range(length):
            number = inputs[index]
            if units.change[number]:
                units.changed[count], units.factors[count] = number, units.change[number]
                units.change[number] = 0
                count += 1
    return count


@compiled
def _update_sums(network: Network, units: Activations) -> None:
    """Adds up only the features that changed, as positions valued in a row share most of them."""
    features, sums, rows = units.features, units.sums, network.first
    count = _list_changes(units) if units.summed_count else features.count
    if count >= features.count:
        count = features.count
        for index in range(count):
            units.changed[index], units.factors[index] = features.inputs[index], 1
        for unit in range(FIRST):
            sums[unit] = network.first_bias[unit]
    for index in range(count, count + 3):
        units.factors[index] = 0
    # Four rows at a time save three quarters of the stores.
    for index in range(0, count, 4):
        changed, factors = units.changed[index:], units.factors[index:]
        a, b, c, d = changed[0], changed[1], changed[2], changed[3]
        fa, fb, fc, fd = factors[0], factors[1], factors[2], factors[3]
        for unit in range(FIRST):
            sums[unit] += fa * rows[a, unit] + fb * rows[b, unit] + fc * rows[c, unit] + fd * rows[d, unit]
    for index in range(features.count):
        units.summed[index] = features.inputs[index]
    units.summed_count = features.count


@compiled
def forward(network: Network, units: Activations) -> float:
    """Returns side 0's value for the features in `units`."""
    _update_sums(network, units)
    first, second = units.first, units.second
    for unit in range(FIRST):
        first[unit] = max(units.sums[unit], _ZERO)
    # Four sums run side by side, as each addition to one sum has to wait for the one before.
    for unit in range(0, SECOND, 4):
        a = b = c = d = _ZERO
        for source in range(FIRST):
            a += network.second[unit, source] * first[source]
            b += network.second[unit + 1, source] * first[source]
            c += network.second[unit + 2, source] * first[source]
            d += network.second[unit + 3, source] * first[source]
        second[unit], second[unit + 1], second[unit + 2], second[unit + 3] = a, b, c, d
    log_odds = network.output_bias[0]
    for unit in range(SECOND):
        second[unit] = max(second[unit] + network.second_bias[unit], _ZERO)
        log_odds += second[unit] * network.output[unit]
    return 1 / (1 + math.exp(-max(-12.0, min(12.0, log_odds))))


@compiled
def evaluate(network: Network, units: Activations, position: Position, hidden: int) -> float:
    """Returns White's value, which is exactly 1 or 0 only if a last king is captured or about to be."""
    if position.winner != NOBODY:
        return 1.0 if position.winner == WHITE else 0.0
    find_attacks(position, units.features)
    mover = next_mover(position)
    is_moving = position.pending[position.pending_count - 1].decision == MOVE
    if is_moving and units.features.by_any[mover] & last_king(position, 1 - mover):
        return 1.0 if mover == WHITE else 0.0
    list_features(position, units.features, hidden)
    value = forward(network, units)
    return value if mover == WHITE else 1 - value


@compiled
def discounted(value: float, turns: int, discount: float) -> float:
    """Returns the value as it counts `turns` turns earlier."""
    for _ in range(turns):
        value = 0.5 + discount * (value - 0.5)
    return value


def load(network: Any, path: Path = WHOLE_GAME.weights) -> None:
    with np.load(path) as saved:
        for name in network.dtype.names:
            network[name] = saved[name]


def save(network: Any, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **{name: network[name].astype("f2") for name in network.dtype.names})
