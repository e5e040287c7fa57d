"""The computer minds its clock and the load."""

import pytest

from app.computer.levels import NODES
from app.computer.seat.pace import pace_of, within_the_turn
from app.games.model.game import Clock, Game, TimeControl
from tests.support.diagrams import state_of


def game_with(seconds=None, increment=0):
    clock = seconds and Clock(TimeControl(60, increment), (seconds * 1000, 60_000), (0, 0), running=0)
    facts = {"created_at": 0, "updated_at": 0, "seats": (None, None), "creator": 0, "seed": ""}
    return Game(id="a", edition=1, status="playing", state=state_of(), clock=clock, **facts)


@pytest.mark.parametrize("game", [game_with(), game_with(300), game_with(120, 1)])
def test_serves_the_level_that_was_measured(game):
    assert pace_of(game, 0, backlog=1).nodes == NODES


def test_thinks_less_under_load():
    calm, busy = (pace_of(game_with(), 0, backlog) for backlog in (0, 10))
    assert busy.nodes == calm.nodes / 10
    assert busy.thinking_seconds == pytest.approx(calm.thinking_seconds / 10)


@pytest.mark.parametrize(("seconds", "increment"), [(1, 0), (10, 0), (60, 0), (1, 180)])
def test_never_spends_much_of_what_is_left(seconds, increment):
    pace = pace_of(game_with(seconds, increment), 0, backlog=0)
    assert max(pace.thinking_seconds, pace.least_seconds) < seconds / 5


def test_counts_the_time_that_has_run_already():
    assert pace_of(game_with(60), 61_000, backlog=0) == (0, 0, 0)


def test_a_turn_of_level_4_stays_under_two_seconds_however_many_decisions_it_has():
    usual, spent = pace_of(game_with(), 0, backlog=0), 0
    for _ in range(30):
        pace = within_the_turn(usual, spent)
        spent += max(pace.thinking_seconds, pace.least_seconds)
    assert 1.5 < spent < 2
