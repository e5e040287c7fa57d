"""Tests clocks to the millisecond, on the pure transitions."""

import pytest

from app.games.model.clocks import DAY_MS, flag_time
from app.games.model.game import Now, Seat, TimeControl, decode_game, encode_game
from app.games.model.refusal import Refusal
from app.games.storage.saving import prepare_commit, turns_of
from app.games.transitions import acting, endings, seating
from app.games.views.view import view_of
from app.rules import BLACK, WHITE, Options

MINUTE_AND_FIVE = TimeControl(initial=60, increment=5)


class Table:
    """Plays a game whose every roll is a 5, and whose time is set by hand."""

    def __init__(self, control):
        self.now = 0
        waiting = seating.invitation("g", WHITE, Seat("", "w"), Options(), control, "00" * 32, self.moment)
        self.game = waiting
        self.commit(seating.start(waiting, self.moment, Seat("", "b"), self.chance))

    @property
    def moment(self):
        return Now(self.now, self.now)

    def chance(self, _game, state, _index):
        return "die:5" if state.decision == "die" else state.legal[0]

    def commit(self, change):
        self.game = decode_game(encode_game(prepare_commit(self.game, change, self.moment)[0]))

    def play(self, actions, after=0, think_ms=None):
        self.now += after
        for action in actions.split():
            game = self.game
            self.commit(
                acting.act(game, self.moment, game.actor, game.version, action, think_ms, self.chance)
            )
        return self.game.clock


@pytest.fixture
def table():
    table = Table(MINUTE_AND_FIVE)
    table.play("pass pass pass pass pass pass", after=999_999)
    return table


def test_clocks_start_when_both_have_had_their_first_turn():
    table = Table(MINUTE_AND_FIVE)
    assert table.play("pass pass pass pass pass", after=500_000).running is None
    assert endings.can_abort(table.game)
    clock = table.play("pass", after=500_000)
    assert (clock.running, clock.remaining, clock.since) == (WHITE, (60_000, 60_000), 1_000_000)
    assert not endings.can_abort(table.game)


def test_the_increment_comes_once_at_the_end_of_the_turn(table):
    assert table.play("e1e2", after=4000).remaining == (56_000, 60_000)
    assert table.play("save", after=1000).remaining == (55_000, 60_000)
    clock = table.play("pass", after=2000)
    assert (clock.remaining, clock.running) == ((58_000, 60_000), BLACK)


def test_an_out_of_turn_discard_costs_the_chooser(table):
    assert table.play("pass pass roll", after=1000).running == BLACK
    assert table.play("discard:1", after=7000).remaining == (64_000, 53_000)


def test_lag_is_refunded_from_a_quota_that_grows_once_a_turn(table):
    assert table.play("e1e2", after=2700, think_ms=2000).remaining[WHITE] == 58_000
    assert table.play("save", after=2700, think_ms=0).remaining[WHITE] == 55_600
    assert table.play("pass", after=600, think_ms=10**9).lag_quota == (1000, 1000)
    assert table.play("pass pass pass " * 10).lag_quota == (3000, 3000)


def test_undo_gives_no_time_back(table):
    clock = table.play("e1e2", after=9000, think_ms=8500)
    table.now += 3000
    table.commit(acting.undo(table.game, WHITE, table.game.version))
    assert table.game.clock == clock
    assert table.play("e1d2").remaining[WHITE] == 48_500


def test_the_flag_waits_for_an_action_on_its_way(table):
    assert flag_time(table.game.clock) == table.now + 61_000
    table.now += 60_999
    assert endings.flag_fall(table.game, table.moment) is None
    assert table.play("e1e2", think_ms=59_900).remaining[WHITE] == 1


def test_a_late_action_is_a_timeout_and_is_not_played(table):
    board = table.game.state.board
    assert table.play("e1e2", after=60_001).remaining == (0, 60_000)
    assert (table.game.result.reason, table.game.result.winner, table.game.state.board) == (
        "timeout",
        BLACK,
        board,
    )
    assert endings.flag_fall(table.game, Now(10**12, 10**12)) is None


def test_days_are_per_turn():
    table = Table(TimeControl(days=3))
    table.play("pass pass pass pass pass pass")
    assert table.play("e1e2", after=DAY_MS).remaining == (2 * DAY_MS, 3 * DAY_MS)
    assert table.play("save pass", after=DAY_MS).remaining == (3 * DAY_MS, 3 * DAY_MS)


def test_only_the_absent_players_own_decision_counts_for_a_claim():
    table = Table(TimeControl(initial=600))
    table.play("pass pass pass pass pass pass")
    table.play("pass pass pass", after=200_000)
    table.now += 119_999
    with pytest.raises(Refusal, match="two minutes"):
        endings.claim(table.game, table.moment, WHITE, absent_since=0)
    table.now += 1
    assert endings.claim(table.game, table.moment, WHITE, absent_since=0).game.result.reason == "abandoned"


def test_the_thousandth_turn_ends_in_a_draw():
    table = Table(None)
    table.play("pass pass pass " * 999)
    assert table.game.status == "playing"
    table.play("pass pass pass")
    assert (table.game.result.reason, table.game.result.winner) == ("turn_limit", None)
    view = view_of(table.game, None)
    assert (view["turn_number"], view["position"]["turn"], turns_of(table.game)) == (1000, "black", 1000)
