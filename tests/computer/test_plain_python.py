"""Tests that the engine's source gives the same results as plain Python and as machine code."""

from random import Random

import pytest

from app.computer.compiled.engine import Engine
from app.computer.compiled.network import WHOLE_GAME
from app.rules import apply, chance_outcomes, new_game, observe
from tests.support.rule_sets import random_options


@pytest.fixture(scope="module")
def engines():
    return Engine(WHOLE_GAME, is_compiled=True), Engine(WHOLE_GAME, is_compiled=False)


def some_decisions(seed):
    """Yields every twentieth decision of a random game in which no last king is captured."""
    random, state = Random(seed), new_game(random_options(seed))
    while state.turn_number < 150:
        if not chance_outcomes(state) and random.random() < 0.05:
            yield observe(state, state.actor)
        after = apply(state, random.choice(chance_outcomes(state) or state.legal))
        state = after if after.winner is None else state


@pytest.mark.parametrize("seed", range(4))
def test_both_value_every_action_alike(engines, seed):
    for observation in some_decisions(seed):
        compiled, plain = (each.values(observation, 0) for each in engines)
        assert plain == pytest.approx(compiled, abs=1e-5)
        assert sorted(plain) == list(observation.legal)


def test_both_search_alike_but_for_rounding(engines):
    values = [[each.white_value(it, 150) for each in engines] for it in some_decisions(4)]
    assert sum(abs(compiled - plain) < 1e-4 for compiled, plain in values) >= 0.9 * len(values) > 10
