"""Tests the computer under rules that it was not tuned for."""

from random import Random

import pytest

from app.computer import choose
from app.computer.arena.matches import Match, play_game
from app.rules import KINDS, from_position, observe, read_options
from tests.support.diagrams import BARE_KINGS, after, position
from tests.support.rule_sets import random_options


def choice(options, actions, level=3, **details):
    state = after(from_position(position(**details), read_options(options)), actions)
    return choose(observe(state, state.actor), level, Random(0), nodes=600)


@pytest.mark.parametrize("seed", range(6))
def test_plays_legally_under_any_rules(seed):
    """The arena raises for an action that is not legal."""
    match = Match("3:200", ("1", "2", "4:200")[seed % 3], seed, random_options(seed), max_turns=12)
    outcome = play_game(match, seed)
    assert outcome.turns == 12 or outcome.winner is not None


@pytest.mark.parametrize("level", [2, 3, 4])
def test_gives_the_opponents_pawn_no_queen_or_rook(level):
    details = {"board": {"e2": "K", "e8": "k", "a2": "p"}, "white": {"hand": [10]}}
    chosen = choice({"shifter_promotes": True}, "pass pass play:10 a2a1", level, **details)
    assert chosen not in ("promote:Q", "promote:R")


@pytest.mark.parametrize("level", [2, 3, 4])
def test_buys_by_the_games_prices(level):
    assert (
        choice({"prices": {"Q": 2}}, "pass", level, white={"money": 2}, traitor=("a4", "white", 1)) == "buy:Q"
    )
    dearest = {"prices": dict.fromkeys(KINDS, 19)}
    assert choice(dearest, "pass", level, white={"money": 19}, traitor=("a4", "white", 1)).startswith("buy:")


@pytest.mark.parametrize("level", [3, 4])
def test_flips_before_buying_would_forbid_it(level):
    details = {"board": BARE_KINGS, "white": {"money": 12}, "traitor": ("e1", "black", 1)}
    assert choice({"flip_instead_of_buying": True}, "pass", level, **details) == "flip"
