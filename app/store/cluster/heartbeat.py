"""The heartbeat that all servers share. A gap in it is time in which nobody could play."""

import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, text, update

from app.store.db.engine import is_sqlite, upsert
from app.store.db.tables import outages, pulse

LONGEST_GAP_MS = 3000


class Beat(NamedTuple):
    at: int
    # All outages so far, added up.
    lost: int
    # What to add to this machine's time to get the database's, which all servers share.
    skew: int


def beat(connection: Connection, local_time: Callable[[], int], *, after_failure: bool) -> Beat:
    """`after_failure` makes even a short gap an outage: actions could not be saved during it."""
    skew = _skew(connection)
    last = connection.execute(select(pulse.c.beat_at, pulse.c.lost).with_for_update()).first()
    now = local_time() + skew
    if last is None:
        connection.execute(
            upsert(connection, pulse).on_conflict_do_nothing(), {"id": 1, "beat_at": now, "lost": 0}
        )
        return Beat(now, 0, skew)
    gap, lost = now - last.beat_at, last.lost
    if gap > LONGEST_GAP_MS or (after_failure and gap > 0):
        lost += gap
        _note_outage(connection, last.beat_at, now)
    elif gap < -LONGEST_GAP_MS:
        # The system's time was set back; play time goes on from where it was.
        lost += gap
    connection.execute(update(pulse), {"beat_at": now, "lost": lost})
    return Beat(now, lost, skew)


def _note_outage(connection: Connection, start: int, end: int) -> None:
    latest = connection.execute(select(outages).order_by(outages.c.started_at.desc()).limit(1)).first()
    if latest and latest.ended_at >= start:
        connection.execute(
            update(outages).where(outages.c.started_at == latest.started_at), {"ended_at": end}
        )
    else:
        connection.execute(insert(outages), {"started_at": start, "ended_at": end})


def _skew(connection: Connection) -> int:
    if is_sqlite(connection):
        return 0
    asked = time.time()
    told = float(connection.execute(text("SELECT extract(epoch FROM clock_timestamp())")).scalar_one())
    # Only what the time that the question took cannot explain.
    return round(1000 * (told - min(max(told, asked), time.time())))
