"""Measures PostgreSQL's cost per action, by how many actions share a transaction."""

import itertools
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Engine, text

from app.games.model.change import Change
from app.games.model.game import Now
from app.games.storage.commits import Commit, write_commits
from app.games.storage.saving import prepare_commit
from app.store.db.engine import writing
from app.store.db.schema import open_database
from benchmarks.saved_games import play

from .plan import Plan, heading, row
from .servers import Servers, cpu_seconds

_WRITERS = 4
_GAMES_PER_WRITER = 500
_BYTES = text("SELECT pg_current_wal_lsn() - '0/0'::pg_lsn, pg_total_relation_size('entries')")


def _endless_actions(engine: Engine, writer: int) -> Iterator[Commit]:
    """Creates a writer's games, and returns endless commits that reuse the rows of a real game's actions."""
    rng = random.Random(writer)
    game, entries = play(random.Random(1), 150, None)
    first = prepare_commit(None, Change(game, "create"), Now(0, 0))[1]
    ids = [f"{rng.getrandbits(48):012x}" for _ in range(_GAMES_PER_WRITER)]
    with writing(engine) as connection:
        write_commits(
            connection,
            [first._replace(game_id=each, entries=[first.entries[0] | {"game_id": each}]) for each in ids],
        )

    def action(game_id: str, seq: int) -> Commit:
        own = {"game_id": game_id, "seq": seq, "request_id": f"{rng.getrandbits(64):x}", "request": "99 pass"}
        return Commit(game_id, seq, first.progress, [rng.choice(entries[2:]) | own])

    return (action(game_id, seq) for seq in itertools.count(1) for game_id in ids)


def _write(engine: Engine, actions: Iterator[Commit], batch: int, seconds: float) -> int:
    end, count = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        with writing(engine) as connection:
            write_commits(connection, list(itertools.islice(actions, batch)))
        count += batch
    return count


async def database(servers: Servers, plan: Plan) -> None:
    heading(
        f"PostgreSQL alone, with {_WRITERS} writers",
        *("actions per transaction", "actions/s", "its CPU ms per action", "WAL bytes", "log bytes"),
    )
    for batch in (1, 10, 100):
        engine = open_database(servers.new_database("postgres"))
        streams = [_endless_actions(engine, writer) for writer in range(_WRITERS)]
        with engine.connect() as connection, ThreadPoolExecutor(_WRITERS) as pool:
            before, cpu = connection.execute(_BYTES).one(), cpu_seconds(servers.postmaster)
            connection.rollback()
            writers = [pool.submit(_write, engine, each, batch, plan.seconds) for each in streams]
            count = sum(writer.result() for writer in writers)
            after, cpu = connection.execute(_BYTES).one(), cpu_seconds(servers.postmaster) - cpu
        engine.dispose()
        grown = (float(new - old) / count for old, new in zip(before, after, strict=True))
        row(batch, count / plan.seconds, 1000 * cpu / count, *grown)
