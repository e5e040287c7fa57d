"""Stores the jobs that must follow a change."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from .db.engine import upsert
from .db.writer import Conflict
from .tables import outbox

_BATCH = 200
_IS_KEY = [outbox.c[name] == bindparam(f"its_{name}") for name in ("consumer", "game_id", "seq")]
_REMOVE = delete(outbox).where(*_IS_KEY)


class Job(NamedTuple):
    consumer: str
    game_id: str
    seq: int
    payload: str

    def finish(self, connection: Connection) -> None:
        """Removes the job or raises Conflict. Work in the same transaction thus happens exactly once."""
        if not connection.execute(_REMOVE, _key(self)).rowcount:
            raise Conflict


_DUE = (
    select(*(outbox.c[name] for name in Job._fields))
    .where(outbox.c.due_at <= bindparam("now"), outbox.c.consumer.in_(bindparam("consumers")))
    .order_by(outbox.c.due_at)
    .limit(_BATCH)
)


def _key(job: Job) -> dict[str, object]:
    return {"its_consumer": job.consumer, "its_game_id": job.game_id, "its_seq": job.seq}


def add(connection: Connection, jobs: Sequence[Job], due_at: int) -> None:
    # A deleted game's id may come again while its old jobs wait.
    statement = upsert(connection, outbox).on_conflict_do_nothing()
    connection.execute(statement, [job._asdict() | {"due_at": due_at} for job in jobs])


def remove(connection: Connection, jobs: Sequence[Job]) -> None:
    connection.execute(_REMOVE, list(map(_key, sorted(jobs))))


def due(connection: Connection, consumers: Collection[str], now: int) -> list[Job]:
    return [Job(*row) for row in connection.execute(_DUE, {"now": now, "consumers": list(consumers)})]


def claim(connection: Connection, jobs: Sequence[Job], now: int, until: int) -> list[Job]:
    """Postpones the jobs, and returns those that no other process has claimed first."""
    postpone = update(outbox).where(*_IS_KEY, outbox.c.due_at <= now)
    postpone = postpone.values(due_at=until, retries=outbox.c.retries + 1)
    return [job for job in sorted(jobs) if connection.execute(postpone, _key(job)).rowcount]


def make_all_due(connection: Connection) -> None:
    connection.execute(update(outbox).values(due_at=0))
