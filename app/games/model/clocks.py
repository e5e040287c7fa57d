"""Runs a game's clocks, in milliseconds of play time."""

from msgspec.structs import replace

from app.rules import State
from app.rules.model.material import with_entry

from .game import Clock, Game, TimeControl

DAY_MS = 24 * 3600 * 1000
LAG_QUOTA_PER_TURN_MS = 1000
MAX_LAG_QUOTA_MS = 3000
# An action that is on its way when the clock reaches zero may still arrive in this time.
MAX_GRACE_MS = 1000
# A fixture gives this long to take one's seat, and for each turn before the clocks run. A clock of days gives
# its days instead.
FIXTURE_WAIT_MS = 120_000


def new_clock(control: TimeControl) -> Clock:
    allowance = control.days * DAY_MS or control.initial * 1000
    quota = 0 if control.days else LAG_QUOTA_PER_TURN_MS
    return Clock(control, (allowance, allowance), (quota, quota))


def flag_time(clock: Clock | None) -> int | None:
    if clock is None or clock.running is None:
        return None
    return clock.since + clock.remaining[clock.running] + min(MAX_GRACE_MS, clock.lag_quota[clock.running])


def deadline(game: Game) -> int | None:
    """Returns the play time at which the game ends unless somebody acts."""
    if game.fixture and game.fixture.due and not game.result:
        return game.fixture.due
    return flag_time(game.clock)


def fixture_wait(control: TimeControl) -> int:
    return control.days * DAY_MS or FIXTURE_WAIT_MS


def with_new_deadline(game: Game, now: int) -> Game:
    """Restarts a fixture's deadline, because another player is awaited from now on."""
    assert game.fixture and game.clock
    due = now + fixture_wait(game.clock.control) if game.clock.running is None else None
    return replace(game, fixture=replace(game.fixture, due=due))


def charge(clock: Clock, now: int, think_ms: int | None = None) -> tuple[Clock, dict[str, int]]:
    """Takes the elapsed time off the running clock, which may go below zero.

    What the player did not spend on thinking was lag, and is refunded as far as their quota goes.
    Returns the clock, and an account of what was charged.
    """
    color = clock.running
    if color is None:
        return clock, {}
    elapsed = max(0, now - clock.since)
    refund = 0 if think_ms is None else min(clock.lag_quota[color], max(0, elapsed - think_ms))
    left = clock.remaining[color] - elapsed + refund
    remaining = with_entry(clock.remaining, color, left)
    quota = with_entry(clock.lag_quota, color, clock.lag_quota[color] - refund)
    account = {"elapsed": elapsed, "refund": refund, "left": left}
    return Clock(clock.control, remaining, quota, color, clock.since + elapsed), account


def hand_over(clock: Clock, before: State, after: State, now: int) -> Clock:
    """Rewards a finished turn, and starts the clock of whoever decides next. Call it after `charge`."""
    remaining, quota, control = clock.remaining, clock.lag_quota, clock.control
    if after.turn_number != before.turn_number and clock.running is not None:
        color = before.turn
        rewarded = control.days * DAY_MS or remaining[color] + control.increment * 1000
        remaining = with_entry(remaining, color, rewarded)
        if not control.days:
            quota = with_entry(quota, color, min(MAX_LAG_QUOTA_MS, quota[color] + LAG_QUOTA_PER_TURN_MS))
    return Clock(control, remaining, quota, after.actor, max(now, clock.since))


def stop(clock: Clock, now: int) -> Clock:
    white, black = charge(clock, now)[0].remaining
    return replace(clock, remaining=(max(0, white), max(0, black)), running=None, since=0)
