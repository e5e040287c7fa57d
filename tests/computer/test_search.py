"""Tests the search and the network, and that all but level 4 works without Numba."""

import subprocess
import sys
from math import comb
from random import Random

import pytest

from app.computer import choose
from app.computer.arena.matches import Match, play_game
from app.computer.compiled.loading import engine
from app.computer.compiled.position import TEXTS
from app.computer.judge import _calibrated, best_line, chance_of, chances_after
from app.computer.levels import is_ending
from app.rules import BLACK, WHITE, apply, from_position, observe, read_options
from tests.support.diagrams import after, position, state_of
from tests.support.sample_games import sample_states


def mirrored(state):
    """Swaps left and right in a state at the beginning of a turn."""
    board = "".join(state.board[square ^ 7] for square in range(64))
    return state._replace(board=board, traitor=state.traitor // 8 * 8 + 6 - state.traitor % 8)


def turned(state):
    """Swaps the colours in a state at the beginning of a turn."""
    pairs = {name: getattr(state, name)[::-1] for name in ("money", "reserves", "captured", "hands")}
    return state._replace(
        board="".join(state.board[square ^ 56] for square in range(64)).swapcase(),
        traitor=(6 - state.traitor // 8) * 8 + state.traitor % 8,
        traitor_owner=1 - state.traitor_owner,
        turn=1 - state.turn,
        pending=tuple(task._replace(player=1 - task.player) for task in state.pending),
        **pairs,
    )


def test_the_network_sees_no_difference_between_the_wings_or_the_colours():
    for state in [state for state in sample_states() if state.decision == "move"][::10]:
        chance = engine().white_value(state, 0)
        assert engine().white_value(mirrored(state), 0) == pytest.approx(chance, abs=1e-3)
        assert engine().white_value(turned(state), 0) == pytest.approx(1 - chance, abs=1e-3)


def test_an_answer_does_not_depend_on_earlier_searches():
    one, other = [observe(state, state.actor) for state in sample_states() if state.decision == "move"][20:22]
    first = chances_after(one)
    chances_after(other)
    assert chances_after(one) == first


def test_counts_a_hidden_card_by_the_chance_that_it_is_held():
    state = after(state_of(black={"hand": [2, 3]}, white={"hand": [7]}), "pass pass pass pass pass")
    assert (state.actor, state.decision) == (BLACK, "gamble")
    engine().white_value(observe(state, WHITE), 0)
    trees = engine()._trees
    edges = sorted(trees["edges"][0][: trees["edge_count"][0]], key=lambda edge: edge["value"])
    best = TEXTS[edges[0]["action"]]
    copies = observe(state, WHITE).unseen.count(int(best.removeprefix("play:")))
    assert edges[0]["weight"] == pytest.approx(1 - comb(39 - copies, 2) / comb(39, 2))
    assert sum(edge["weight"] for edge in edges) == pytest.approx(1)


def test_a_line_ends_with_the_turn_or_at_chance():
    state = state_of({"a1": "K", "e8": "k"}, white={"money": 9}, traitor=("a1", "black", 8))
    line = best_line(observe(state, WHITE))
    assert "flip" in line
    end = after(state, " ".join(line))
    assert end.actor != WHITE or end.turn != WHITE


def test_a_won_game_is_certain():
    state = state_of({"e1": "K", "e2": "R", "e8": "k"})
    assert chance_of(state) > 0.999 and chance_of(apply(state, "e2e8")) == 1


def test_a_value_that_rounding_has_taken_past_certainty_is_still_a_chance():
    assert [_calibrated(value) for value in (-1e-7, 0.5, 1 + 1e-7)] == [0, 0.5, 1]


def test_plays_on_a_board_full_of_queens():
    """The most actions and features that a position can have must fit their arrays."""
    squares = [file + rank for rank in "12345678" for file in "abcdefgh"]
    border = {name: "Q" for name in squares if name[0] in "ah" or name[1] in "18"}
    full = {name: "Qq"[index % 2] for index, name in enumerate(squares)}
    for board in (border, full):
        details = position(board=board | {"a1": "K", "a8": "k", "h8": "k"}, white={"reserve": "PNBRQK"})
        state = from_position(details, read_options({"unlimited_supply": True}))
        assert choose(observe(state, WHITE), 4, Random(0)) in state.legal


@pytest.mark.complete
def test_beats_level_2_even_with_little_search():
    match = Match("4:300", "2", seed=4)
    assert sum(play_game(match, number).points for number in range(12)) >= 8


@pytest.mark.complete
def test_hunts_down_a_bare_king():
    from scripts.training.starts import ending

    starts = [ending("KQ", "K", Random(seed)) for seed in range(10)]
    points = [play_game(Match("4:500", "4:50", seed), 0, start=it).points for seed, it in enumerate(starts)]
    assert points.count(1) >= 8


def test_an_ending_begins_when_only_pawns_are_left_to_buy():
    gone = {"captured": "NNNNBBBBRRRRQQK"}
    assert is_ending(state_of(white=gone, black=gone))
    assert not is_ending(state_of(white=gone, black={"captured": "NNNBBBBRRRRQQK"}))


def run_python(source):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True).stdout


def test_the_server_does_not_load_the_engine():
    source = "import sys, app.main; print([name for name in ('numba', 'numpy') if name in sys.modules])"
    assert run_python(source) == "[]\n"


def test_without_numba_there_are_three_levels_and_a_judge():
    source = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import app.main
from app.computer import choose
from app.computer.judge import best_line, chance_of
from app.computer.levels import available_levels
from app.rules import apply, new_game, observe
state = apply(apply(new_game(), "card:1"), "card:2")
print(available_levels(), 0.2 < chance_of(state) < 0.8, best_line(observe(state, 0))[0] in state.legal)
try:
    choose(observe(state, 0), 4)
except ValueError as error:
    print(error)
"""
    assert run_python(source) == "(1, 2, 3) True True\nlevel 4 needs Numba, which is not installed here\n"
