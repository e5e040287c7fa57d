"""Compares the engine's rules with `app.rules`, as machine code and as plain Python."""

from random import Random

import pytest

from app.computer.compiled.compiler import compiled
from app.computer.compiled.decisions import list_actions
from app.computer.compiled.play import chance_weight, play
from app.computer.compiled.position import CODES, DECISIONS, TEXTS, Actions, Position, position_of
from app.rules import apply, chance_outcomes, new_game
from tests.support.rule_sets import random_options


def unchanged(thing):
    return thing


def fields(position):
    if isinstance(position, Position):
        return vars(position) | {
            "pending": [vars(position.pending[at]) for at in range(position.pending_count)]
        }
    values = {name: position[name].tolist() for name in position.dtype.names}
    return values | {"pending": values["pending"][: position["pending_count"]]}


def random_action(state, random):
    """Picks an action that mostly spares the kings, so that games reach empty supplies and a new deck."""
    action = random.choice(chance_outcomes(state) or state.legal)
    if apply(state, action).winner is not None and random.random() < 0.98:
        return random.choice(state.legal)
    return action


@pytest.mark.parametrize(
    ("games", "is_compiled"), [(12, False), (12, True), pytest.param(200, True, marks=pytest.mark.complete)]
)
def test_plays_random_games_under_random_house_rules_as_the_rules_do(games, is_compiled):
    random, decisions, actions = Random(games), set(), Actions.zeros() if is_compiled else Actions()
    run, held = (compiled, unchanged) if is_compiled else (unchanged, Position.unpacked)
    for number in range(games):
        state = new_game(random_options(number))
        position = held(position_of(state))
        run(list_actions)(position, actions)
        while state.legal and state.turn_number < 250:
            decisions.add(state.decision)
            action = random_action(state, random)
            if outcomes := chance_outcomes(state):
                assert run(chance_weight)(position, CODES[action]) == outcomes.count(action)
            state = apply(state, action)
            run(play)(position, CODES[action], actions)
            assert sorted(TEXTS[actions.codes[at]] for at in range(actions.count)) == list(state.legal)
            assert fields(position) == fields(held(position_of(state)))
    assert decisions == set(DECISIONS)
