"""Times "My games" and the lobby among 100,000 saved games and 10,000 players, and among 100 of each.

    python -m benchmarks.players [--databases sqlite postgres] [--games 100000] [--rounds 10]

Two real servers take turns, so that whatever else the machine does hits both alike. Both give answers of
the same length. The exit status is 1 if one takes more than 1.5 times as long on the large server.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from msgspec.structs import replace
from sqlalchemy import Engine

from app import tables
from app.games.live.timekeeper import system_time
from app.games.model.change import Change
from app.games.model.game import Game, Now, hash_token
from app.games.storage.commits import Commit, Row
from app.games.storage.saving import prepare_commit
from app.players.identity.queries.games import row_of
from app.store.db.engine import is_sqlite, writing
from app.store.db.schema import open_database
from benchmarks.saved_games import insert_rows, play
from benchmarks.server.plan import heading, row
from benchmarks.server.servers import Servers

FEW = 100
TARGET_RATIO = 1.5
_REQUESTS_PER_ROUND = 10
_PATHS = {"My games": "/api/me/games", "the lobby": "/api/lobby"}


def _key(player: int) -> str:
    return f"key{player:022}"


def _template(rng: random.Random, ending: str | None) -> tuple[Game, Commit]:
    """Returns a game between the players WHITE and BLACK, and its rows. A finished one was public."""
    game = play(rng, 6, ending).game
    white, black = (
        seat and replace(seat, name="Fox", player=name)
        for seat, name in zip(game.seats, ("WHITE", "BLACK"), strict=True)
    )
    game = replace(game, id="GAME", seats=(white, black), public=bool(ending))
    return prepare_commit(None, Change(game, "create"), Now(0, 0))


def _fill(engine: Engine, games: int, players: int) -> None:
    """Saves games without their logs. One in 100 is running. Player 0 has 1 in 20, and at least 30."""
    rng, now = random.Random(0), system_time()
    running, finished = _template(rng, None), _template(rng, "resignation")
    ids = [f"p{number:011}" for number in range(players)]
    times = {"created_at": now, "seen_at": now}
    rows: dict[str, list[Row]] = {
        "players": [{"id": each, "name": "Fox", "bot": False, "created_at": now} for each in ids],
        "devices": [
            {
                "id": each,
                "player_id": each,
                "key_hash": hash_token(_key(number)),
                "label": "",
                "added_by": "first",
                **times,
            }
            for number, each in enumerate(ids)
        ],
        "games": [],
        "player_games": [],
    }
    for number in range(games):
        game, commit = running if number % 100 == 99 else finished
        assert commit.listing
        pair = rng.sample(ids[1:], 2)
        if game.result and (number < 30 or number % 20 == 0):
            pair[0] = ids[0]
        game_id, at = f"{rng.getrandbits(48):012x}", now - games + number
        ended = {"ended_at": at if game.result else None}
        snapshot = (
            commit.progress["snapshot"]
            .replace("GAME", game_id)
            .replace("WHITE", pair[0])
            .replace("BLACK", pair[1])
        )
        rows["games"].append(
            {
                "id": game_id,
                "seq": 0,
                **commit.progress,
                **commit.listing,
                **ended,
                "created_at": at,
                "snapshot": snapshot,
            }
        )
        rows["player_games"] += [
            {**seat, **ended, "game_id": game_id, "player_id": pair[color], "opponent_id": pair[1 - color]}
            for color, seat in enumerate(row_of(game, color) for color in (0, 1))
        ]
    with writing(engine) as connection:
        for name, each in rows.items():
            insert_rows(connection, tables.metadata.tables[name], each)
    if not is_sqlite(engine):
        # This does what autovacuum would have done while the games were played.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")


@contextmanager
def _site(servers: Servers, database: str, games: int, players: int) -> Iterator[httpx.Client]:
    """Yields a client of player 0, who has ten public invitations of days, five of them taken."""
    url = servers.new_database(database)
    engine = open_database(url)
    _fill(engine, games, players)
    engine.dispose()
    with (
        servers.start(database, database_url=url) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=60) as client,
    ):
        client.headers["Authorization"] = f"Player {_key(0)}"
        for number in range(1, 11):
            made = (
                client.post("/api/games", json={"public": True, "clock": {"days": 3}})
                .raise_for_status()
                .json()
            )
            if number % 2:
                guest = {"Authorization": f"Player {_key(number)}"}
                client.post(f"/api/games/{made['id']}/join", headers=guest).raise_for_status()
        lobby, mine = client.get("/api/lobby").json(), client.get("/api/me/games").json()
        assert (len(lobby["open"]), len(lobby["playing"]), len(mine["games"])) == (5, 5, 30)
        yield client


def _round(client: httpx.Client, path: str) -> list[float]:
    waits = []
    for _ in range(_REQUESTS_PER_ROUND):
        start = time.perf_counter()
        client.get(path).raise_for_status()
        waits.append(1000 * (time.perf_counter() - start))
    return waits


def compare(database: str, games: int, round_count: int) -> float:
    """Prints a table of medians, and returns the highest ratio."""
    ratios: list[float] = []
    with (
        Servers() as servers,
        _site(servers, database, games, max(FEW, games // 10)) as large,
        _site(servers, database, FEW, FEW) as small,
    ):
        heading(database, "answer", f"ms, {FEW} games", f"ms, {games:,} games", "ratio")
        for name, path in _PATHS.items():
            # The first round only warms up.
            rounds = [(_round(small, path), _round(large, path)) for _ in range(round_count + 1)][1:]
            few, many = (
                statistics.median(wait for waits in side for wait in waits)
                for side in zip(*rounds, strict=True)
            )
            row(name, few, many, many / few)
            ratios.append(many / few)
    return max(ratios)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="My games and the lobby among many saved games, beside few.")
    parser.add_argument(
        "--databases", nargs="+", choices=("sqlite", "postgres"), default=("sqlite", "postgres")
    )
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=10, help=f"of {_REQUESTS_PER_ROUND} requests each")
    arguments = parser.parse_args()
    worst = max(compare(database, arguments.games, arguments.rounds) for database in arguments.databases)
    sys.exit(worst > TARGET_RATIO)
