"""Clocks, in milliseconds of play time."""

from msgspec.structs import replace

from app.rules import State
from app.rules.model.material import with_entry

from .game import Clock, Game, TimeControl

DAY_MS = 24 * 3600 * 1000
LAG_QUOTA_PER_TURN_MS = 1000
MAX_LAG_QUOTA_MS = 3000
# An action that is on its way when the clock reaches zero may still arrive in this time.
MAX_GRACE_MS = 1000
# In a fixture: to take one's seat, and for each turn before the clocks run. A clock of days gives its days.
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
    """The play time at which the game ends unless somebody acts."""
    return (
        game.fixture.due if game.fixture and game.fixture.due and not game.result else flag_time(game.clock)
    )


def fixture_wait(control: TimeControl) -> int:
    return control.days * DAY_MS or FIXTURE_WAIT_MS


def with_new_deadline(game: Game, now: int) -> Game:
    """For a fixture in which somebody else is awaited from now on."""
    assert game.fixture and game.clock
    wait = fixture_wait(game.clock.control)
    return replace(
        game, fixture=replace(game.fixture, due=now + wait if game.clock.running is None else None)
    )


def charge(clock: Clock, now: int, think_ms: int | None = None) -> tuple[Clock, dict[str, int]]:
    """Takes the time since it last started off the running clock, which may go below zero.

    What the player did not spend on thinking was lag, and is refunded as far as their quota goes.
    Also returns the account of it.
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
    """After a charged action: rewards a finished turn, and starts the clock of whoever decides next."""
    remaining, quota, control = clock.remaining, clock.lag_quota, clock.control
    if after.turn_number != before.turn_number and clock.running is not None:
        color = before.turn
        remaining = with_entry(
            remaining, color, control.days * DAY_MS or remaining[color] + control.increment * 1000
        )
        if not control.days:
            quota = with_entry(quota, color, min(MAX_LAG_QUOTA_MS, quota[color] + LAG_QUOTA_PER_TURN_MS))
    return Clock(control, remaining, quota, after.actor, max(now, clock.since))


def stop(clock: Clock, now: int) -> Clock:
    white, black = charge(clock, now)[0].remaining
    return replace(clock, remaining=(max(0, white), max(0, black)), running=None, since=0)
