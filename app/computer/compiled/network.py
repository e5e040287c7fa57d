"""Runs the value network, which has two layers of rectified units between the features and one output."""

import math
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from app.rules import WHITE

from .decisions import last_king
from .features import INPUTS, MAX_FEATURES, NOTHING, Features, find_attacks, list_features, next_mover
from .jit import compilable, compiled_as
from .position import MOVE, NOBODY, Position
from .records import Array, Record

FIRST, SECOND = 256, 32
# The second layer passes on this share of a negative sum. Without it, most of its units die in training.
LEAK = 0.1


class Model(NamedTuple):
    weights: Path
    # Each turn keeps this share of a value's distance from one half. So a near win beats a distant one.
    discount: float


WHOLE_GAME = Model(Path(__file__).with_name("weights.npz"), 0.996)
# Endings are discounted more. Otherwise a turn's progress in a won ending is less than the network's error.
ENDINGS = Model(Path(__file__).with_name("endings.npz"), 0.99)


class Network(Record):
    """The two large layers have whole numbers, whose sums are quick and do not depend on their order."""

    first: Annotated[Array, "i2", INPUTS, FIRST]
    first_bias: Annotated[Array, "i2", FIRST]
    second: Annotated[Array, "i2", SECOND, FIRST]
    second_bias: Annotated[Array, "i4", SECOND]
    output: Annotated[Array, "f4", SECOND]
    # Only the first number is used. The others keep the next record at the start of a cache line.
    output_bias: Annotated[Array, "f4", 16]


class Activations(Record):
    """Keeps the units' values between evaluations. Call `forget` whenever the weights change."""

    sums: Annotated[Array, "i2", FIRST]
    first: Annotated[Array, "i2", FIRST]
    features: Annotated[Features, Features]
    # `sums` was added up from these features.
    summed: Annotated[Array, "u2", MAX_FEATURES]
    summed_count: Annotated[int, "i8"]
    # The row `current` counts how often each input is among them. The other row is all zeros.
    counts: Annotated[Array, "u1", 2, INPUTS]
    current: Annotated[int, "u1"]
    added: Annotated[Array, "u2", MAX_FEATURES]
    removed: Annotated[Array, "u2", MAX_FEATURES]


@compilable
def forget(units: Activations) -> None:
    for index in range(units.summed_count):
        units.counts[units.current, units.summed[index]] = 0
    units.summed_count = 0


@compilable
def add_rows(network: Any, sums: Array, inputs: Array, count: Any, subtracts: bool) -> None:
    """Adds or subtracts the weights of the first `count` inputs. Four at a time save most of the stores."""
    for index in range(count, count + 3):
        inputs[index] = NOTHING
    rows = network.first
    for index in range(0, count, 4):
        a, b, c, d = inputs[index], inputs[index + 1], inputs[index + 2], inputs[index + 3]
        for unit in range(FIRST):
            total = rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
            sums[unit] += -total if subtracts else total


@compilable
def _update_sums(network: Network, units: Activations) -> None:
    """Adds up only the features that changed, as positions valued in a row share most of them."""
    features, count = units.features, units.features.count
    old, new = units.counts[units.current], units.counts[np.uint8(1 - units.current)]
    # These loops have no branches, because the processor could not predict them.
    added = removed = np.uint64(0)
    for index in range(count):
        number = units.added[added] = features.inputs[index]
        was_there = old[number] != 0
        old[number] -= was_there
        new[number] += 1
        added += np.uint64(not was_there)
    for index in range(units.summed_count):
        number = units.removed[removed] = units.summed[index]
        is_gone = old[number] != 0
        old[number] -= is_gone
        removed += np.uint64(is_gone)
    for index in range(count):
        units.summed[index] = features.inputs[index]
    units.summed_count, units.current = count, 1 - units.current
    if np.int64(added + removed) < count:
        add_rows(network, units.sums, units.added, np.int64(added), False)
        add_rows(network, units.sums, units.removed, np.int64(removed), True)
    else:
        for unit in range(FIRST):
            units.sums[unit] = network.first_bias[unit]
        add_rows(network, units.sums, units.summed, count, False)


def _log_odds_by_changes(network: Network, units: Activations) -> float:
    _update_sums(network, units)
    for unit in range(FIRST):
        units.first[unit] = max(units.sums[unit], np.int16(0))
    log_odds = float(network.output_bias[0])
    for unit in range(SECOND):
        total = network.second_bias[unit]
        for source in range(FIRST):
            total = np.int32(total + network.second[unit, source] * units.first[source])
        log_odds += max(float(total), LEAK * total) * network.output[unit]
    return log_odds


@compiled_as(_log_odds_by_changes)
def _log_odds(network: Network, units: Activations) -> float:
    inputs = [units.features.inputs[index] for index in range(units.features.count)]
    first = np.maximum(network.first[inputs].sum(0, np.int16) + network.first_bias, 0)
    second = network.second @ first.astype(np.int32) + network.second_bias
    return float(np.maximum(second, LEAK * second) @ network.output + network.output_bias[0])


@compilable
def value_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-12.0, min(12.0, log_odds))))


@compilable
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
    value = value_of(_log_odds(network, units))
    return value if mover == WHITE else 1 - value


@compilable
def discounted(value: float, turns: int, discount: float) -> float:
    """Returns the value as it counts `turns` turns earlier."""
    for _ in range(turns):
        value = 0.5 + discount * (value - 0.5)
    return value


def load(network: Network, path: Path) -> None:
    with np.load(path) as saved:
        for name, _, _ in Network.fields():
            setattr(network, name, saved[name])


def save(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **{name: getattr(network, name) for name, _, _ in Network.fields()})
