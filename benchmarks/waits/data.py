"""Makes a club's database through the baseline's own server, so that both commits can open it."""

import asyncio
import json
import random
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import uvloop

from benchmarks.baseline import BASELINE, FOLDER
from benchmarks.server.servers import Servers
from benchmarks.server.tables import GambleTable, spare_kings
from benchmarks.server.wire import get, post

# Every round has a long game of its own, since the server keeps what it has worked out.
LONG_GAMES = 60
_ORIGINALS = 40
_USUAL_TURNS = 60


class Size(NamedTuple):
    games: int
    games_of_the_player: int
    turns: int
    entrants: int
    rounds: int


SIZES = {"usual": Size(1300, 500, 100, 16, 5), "large": Size(13_000, 5000, 1000, 128, 20)}


class Club(NamedTuple):
    """The tournament waits for `last_game` to end, and then pairs its last round."""

    player: str
    key: str
    long_games: list[str]
    tournament: str
    last_game: str
    last_key: str


async def _play(port: int, rng: random.Random, turns: int, key: str = "", *, to_the_end: bool = False) -> str:
    """Plays a timed game at random. `to_the_end` tries again until a game lasts all the turns."""
    white = await post(port, "/api/games", {"color": "white", "clock": {"initial": 3600}}, key)
    path = f"/api/games/{white['id']}"
    black = await post(port, f"{path}/join", {"name": "Owl"})
    table = GambleTable(port, rng, spare_kings if to_the_end else None)
    await table.connect(
        white["id"], {"key": key} if key else {"token": white["token"]}, {"token": black["token"]}
    )
    await post(port, f"{path}/chat", {"id": "1", "text": "Good luck"}, black["token"], scheme="Bearer")
    while not table.over and table.turn_number < turns:
        await table.act()
    table.close()
    if not table.over:
        await post(port, f"{path}/resign", {}, black["token"], scheme="Bearer")
    is_short = to_the_end and table.turn_number < turns
    return await _play(port, rng, turns, key, to_the_end=True) if is_short else table.id


async def round_of(port: int, tournament: str, number: int) -> list[dict[str, Any]]:
    """Waits until the round is paired, and returns its pairings."""
    while len(rounds := (await get(port, f"/api/tournaments/{tournament}"))["rounds"]) < number:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return list(rounds[number - 1]["pairings"])


async def _swiss(port: int, rng: random.Random, size: Size) -> tuple[str, str, str]:
    made = [await post(port, "/api/players", {"name": f"Entrant {n}"}) for n in range(size.entrants)]
    keys = {each["id"]: each["key"] for each in made}
    terms = {"name": "Open", "system": "swiss", "rounds": size.rounds, "pause": 0, "clock": {"days": 14}}
    tournament = (await post(port, "/api/tournaments", terms, made[0]["key"]))["id"]
    for key in keys.values():
        await post(port, f"/api/tournaments/{tournament}/join", {}, key)
    await post(port, f"/api/tournaments/{tournament}/start", {}, made[0]["key"])
    for number in range(1, size.rounds):
        pairings = await round_of(port, tournament, number)
        for pairing in pairings:
            path, both = f"/api/games/{pairing['game']}", [keys[pairing["white"]], keys[pairing["black"]]]
            for key in both:
                await post(port, f"{path}/join", {}, key)
            if (number, pairing) != (size.rounds - 1, pairings[-1]):
                await post(port, f"{path}/resign", {}, rng.choice(both))
    return tournament, pairing["game"], both[0]


def _copy(
    database: sqlite3.Connection, rng: random.Random, originals: Sequence[str], count: int
) -> list[str]:
    """Copies games under new ids, and returns those."""
    pairs = [{"old": rng.choice(originals), "new": f"{rng.getrandbits(48):012x}"} for _ in range(count)]
    for table, key in (("games", "id"), ("entries", "game_id"), ("player_games", "game_id")):
        names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(f"replace({it}, :old, :new)" if it in (key, "snapshot") else it for it in names)
        database.executemany(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = :old", pairs)
    return [pair["new"] for pair in pairs]


async def _make(servers: Servers, size: Size, path: Path) -> Club:
    rng = random.Random()
    with servers.start(BASELINE, database_url=f"sqlite:///{path}") as server:
        player = await post(server.port, "/api/players", {"name": "Fox"})
        own, others = [
            await asyncio.gather(*(_play(server.port, rng, _USUAL_TURNS, key) for _ in range(_ORIGINALS)))
            for key in (player["key"], "")
        ]
        long_game = await _play(server.port, rng, size.turns, to_the_end=True)
        swiss = await _swiss(server.port, rng, size)
    with closing(sqlite3.connect(path)) as database, database:
        _copy(database, rng, own, size.games_of_the_player - _ORIGINALS)
        long_games = _copy(database, rng, [long_game], LONG_GAMES)
        _copy(
            database, rng, others, size.games - database.execute("SELECT count(*) FROM games").fetchone()[0]
        )
    return Club(player["id"], player["key"], long_games, *swiss)


def club_of(servers: Servers, size: str) -> tuple[Club, Path]:
    """Returns a fresh copy of the database. The original is kept beside the baseline, as it takes minutes."""
    folder = FOLDER / f"club-{size}"
    if not (folder / "club.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / "club.json").write_text(
            json.dumps(uvloop.run(_make(servers, SIZES[size], folder / "games.db")))
        )
    copy = Path(shutil.copy(folder / "games.db", servers.new_folder()))
    return Club(*json.loads((folder / "club.json").read_text())), copy
