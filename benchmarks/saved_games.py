"""Fills a database with many saved games, quickly.

    python -m benchmarks.saved_games sqlite:///big.db 100000

Some games are really played, at random. The rest are copies of them under other ids, names and dates,
so every log replays to its game and every record verifies.
"""

import argparse
import random
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, Engine, Table, insert
from tqdm import tqdm

from app.admin.queries import name_tails, tallies
from app.games.live.timekeeper import system_time
from app.games.model.change import Change
from app.games.model.clocks import DAY_MS
from app.games.model.game import Ending, Game, Now, Seat, encode_game, hash_token
from app.games.model.lifecycle import GameCreated, GameEnded, GameStarted, events_of
from app.games.storage import tables
from app.games.storage.commits import Row
from app.games.storage.saving import prepare_commit
from app.games.transitions import acting, endings, seating
from app.games.transitions.chance import from_seed
from app.rules import WHITE, Options
from app.store.db.engine import is_sqlite, writing
from app.store.db.schema import open_database

# Each of these plays in 1 game of 20; the other players have a made-up name each.
REGULARS = ("Fox", "Owl", "Zoë Müller", "Kenji", "Ada", "Мария", "Otto", "Bea")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_ORIGINALS = 60
_BATCH = 5000
_ACTION_MS = 4000
_LONGEST_GAME = 600


class Original(NamedTuple):
    """Holds a game that began at time 0, and its log."""

    game: Game
    entries: list[Row]


def play(rng: random.Random, actions: int | None, ending: str | None) -> Original:
    """Plays up to `actions` random actions, or leaves an invitation for None. `ending` is a reason."""
    seed, now = rng.randbytes(32).hex(), Now(0, 0)
    first, second = (Seat("", hash_token(rng.randbytes(16).hex())) for _ in range(2))
    invitation = seating.invitation("original", WHITE, first, Options(), None, seed, now)
    game, commit = prepare_commit(None, Change(invitation, "create", WHITE), now)
    entries = [*commit.entries]

    def save(change: Change) -> None:
        nonlocal game, now
        game, commit = prepare_commit(game, change, now)
        entries.extend(commit.entries)
        now = Now(now.time + _ACTION_MS, now.time + _ACTION_MS)

    if actions is not None:
        save(seating.start(game, now, second, from_seed))
    while game.actor is not None and len(entries) - 2 < (actions or 0):
        save(acting.act(game, now, game.actor, game.version, rng.choice(game.state.legal), None, from_seed))
    if game.actor is not None and ending:
        loser = rng.randrange(2)
        winner = 1 - loser if ending == "resignation" else None
        kind = {"resignation": "resign", "agreement": "draw_accepted", "aborted": "abort"}[ending]
        save(endings.end(game, now, kind, loser, Ending(ending, winner)))
    return Original(game, entries)


def _originals(rng: random.Random, actions: int) -> list[Original]:
    special = [(None, None), (actions // 10, None), (1, "aborted"), (actions // 2, "agreement")]
    usual = [(rng.randint(actions // 4, actions), "resignation") for _ in range(_ORIGINALS - len(special))]
    return [play(rng, count, ending) for count, ending in (*special, *usual)]


def _name(rng: random.Random) -> str:
    return rng.choice(REGULARS) if rng.random() < 0.2 else "".join(rng.choices(_SYLLABLES, k=3)).title()


def _copy(original: Game, rng: random.Random, at: int) -> Game:
    white, black = (seat and replace(seat, name=_name(rng)) for seat in original.seats)
    return replace(
        original,
        id=seating.derive_id(rng.randbytes(16).hex()),
        seats=(white, black),
        created_at=at,
        started_at=None if original.started_at is None else at + original.started_at,
        ended_at=None if original.ended_at is None else at + original.ended_at,
        rematch=original.rematch and replace(original.rematch, seed=rng.randbytes(32).hex()),
    )


def insert_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    if is_sqlite(connection):
        connection.execute(insert(table), rows)
        return
    driver = connection.connection.driver_connection
    assert driver is not None
    with driver.cursor().copy(f"COPY {table.name} ({', '.join(rows[0])}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(list(row.values()))


def _save(connection: Connection, copies: Sequence[tuple[Game, Original]]) -> None:
    games, entries = list[Row](), list[Row]()
    for copy, original in copies:
        at = copy.created_at
        # The copy is prepared as a new game for its rows, and then put back at the end of its log.
        commit = prepare_commit(None, Change(copy, "create"), Now(at + original.game.updated_at, 0))[1]
        assert commit.listing
        snapshot = encode_game(replace(copy, updated_at=commit.progress["updated_at"]))
        games.append(
            {"id": copy.id, "seq": copy.seq, **commit.progress, **commit.listing, "snapshot": snapshot}
        )
        entries += [entry | {"game_id": copy.id, "at": at + entry["at"]} for entry in original.entries]
    insert_rows(connection, tables.games, games)
    insert_rows(connection, tables.entries, entries)
    name_tails.index_names(connection, [GameCreated(copy) for copy, _ in copies])
    events = (event for copy, _ in copies for event in events_of(None, copy, Change(copy, "create")))
    tallies.count(
        connection, [each for each in events if isinstance(each, GameCreated | GameStarted | GameEnded)]
    )


def add_saved_games(
    engine: Engine, count: int, *, days: int = 365, whole_share: float = 0.02, seed: int = 0
) -> list[str]:
    """Adds games from the last `days` days, nearly all finished, and returns their ids, oldest first.

    `whole_share` of them are of full length and the others a few actions long, which keeps the log small.
    Give another `seed` to add more to the same database.
    """
    rng = random.Random(seed)
    brief = _originals(rng, 6)
    whole = _originals(rng, _LONGEST_GAME) if whole_share else brief
    latest = system_time() - (_LONGEST_GAME + 3) * _ACTION_MS
    times = sorted(latest - rng.randrange(days * DAY_MS) for _ in range(count))
    ids: list[str] = []
    with tqdm(total=count, unit=" games", disable=None, leave=False) as progress:
        for start in range(0, count, _BATCH):
            copies = []
            for at in times[start : start + _BATCH]:
                original = rng.choice(whole if rng.random() < whole_share else brief)
                copies.append((_copy(original.game, rng, at), original))
            with writing(engine) as connection:
                if is_sqlite(connection):
                    connection.exec_driver_sql("PRAGMA cache_size = -200000")
                _save(connection, copies)
            ids += [copy.id for copy, _ in copies]
            progress.update(len(copies))
    if not is_sqlite(engine):
        # This does what autovacuum would have done while the games were played.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    return ids


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fills a database with saved games.")
    parser.add_argument("database_url")
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    add_saved_games(open_database(arguments.database_url), arguments.count, seed=system_time())
