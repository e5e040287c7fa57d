"""Writes the heartbeat that all servers share. A gap in it is time in which nobody could play."""

import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, func, select, text, update

from app.store.db.engine import is_sqlite, upsert
from app.store.tables import heartbeat, outages, processes

from .tables import games

LONGEST_GAP_MS = 3000
# A starting process that sees an older beat knows that no other is serving.
_LONGEST_GAP_AT_START_MS = 1500
# After an outage the clocks are held, so that browsers can reconnect and the server can greet them all.
_HOLD_MS = 4000
_HOLD_MS_PER_GAME = 10
_LONGEST_HOLD_MS = 30_000
# A flag that is further off belongs to a game of days.
_REAL_TIME_MS = 4 * 3600 * 1000


class Beat(NamedTuple):
    at: int
    # Play time stands still until this time.
    held_until: int
    # This is the sum of all outages so far.
    lost: int
    # This machine's time plus the skew is the database's time, which all servers share.
    skew: int


NEVER = Beat(0, 0, 0, 0)


def beat(connection: Connection, local_time: Callable[[], int], *, first: bool, after_failure: bool) -> Beat:
    """Writes a beat and credits any outage. After a failure to save, even a short gap is an outage."""
    skew = _skew(connection)
    last = connection.execute(select(heartbeat.c.beat_at, heartbeat.c.lost).with_for_update()).first()
    now = local_time() + skew
    if last is None:
        row = {"id": 1, "beat_at": now, "lost": 0}
        connection.execute(upsert(connection, heartbeat).on_conflict_do_nothing(), row)
        return Beat(now, now, 0, skew)
    gap = now - last.beat_at
    # During a hold the stored beat lies in the future. One further ahead means that the clock was set back.
    counted_to = now if gap < -_LONGEST_HOLD_MS else last.beat_at
    sockets_lost = gap > LONGEST_GAP_MS or (first and _none_is_serving(connection, gap))
    beat_at = max(counted_to, now + (_hold(connection, last.beat_at - last.lost) if sockets_lost else 0))
    lost = last.lost + counted_to - last.beat_at
    if (sockets_lost or after_failure) and beat_at > counted_to:
        lost += beat_at - counted_to
        _note_outage(connection, counted_to, beat_at)
    connection.execute(update(heartbeat), {"beat_at": beat_at, "lost": lost})
    return Beat(now, beat_at, lost, skew)


def last_outage_end(connection: Connection) -> int:
    return connection.scalar(select(outages.c.ended_at).order_by(outages.c.started_at.desc()).limit(1)) or 0


def _none_is_serving(connection: Connection, gap: int) -> bool:
    return (
        is_sqlite(connection)
        or gap > _LONGEST_GAP_AT_START_MS
        or connection.scalar(select(processes.c.id).limit(1)) is None
    )


def _hold(connection: Connection, play_time: int) -> int:
    running = connection.scalar(select(func.count()).where(games.c.flag_at < play_time + _REAL_TIME_MS))
    return min(_LONGEST_HOLD_MS, _HOLD_MS + _HOLD_MS_PER_GAME * running) if running else 0


def _note_outage(connection: Connection, start: int, end: int) -> None:
    """Records an outage, or extends the last one if that ended at `start`."""
    continued = update(outages).where(outages.c.ended_at == start, outages.c.started_at < start)
    if not connection.execute(continued, {"ended_at": end}).rowcount:
        row = {"started_at": start, "ended_at": end}
        connection.execute(upsert(connection, outages).on_conflict_do_nothing(), row)


def _skew(connection: Connection) -> int:
    if is_sqlite(connection):
        return 0
    asked = time.time()
    told = float(connection.execute(text("SELECT extract(epoch FROM clock_timestamp())")).scalar_one())
    # The skew is only that part of the difference which the query's round trip cannot explain.
    return round(1000 * (told - min(max(told, asked), time.time())))
