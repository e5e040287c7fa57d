"""Keeps a small database and a record of this release, for later releases to open.

python -m tests.releases.keep
"""

import json
import random
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.support.diagrams import position
from tests.support.matches import Match, ok
from tests.support.servers import Server, wait_until
from tests.support.tournaments import Tournament


def answers_of(match):
    """Returns all that the API tells of a game."""
    told = {color: {"view": match.view(color), "events": match.events(color)} for color in match.tokens}
    return told | ({"record": ok(match.get(None, "record"))} if "result" in match.view() else {})


def play_games(server):
    rng = random.Random(1)
    finished = server.match(options={"unlimited_supply": True}, entropy="x7", name="Füchsin 狐")
    finished.play_randomly(rng, 60)
    finished.post("black", "resign")
    ok(finished.post("white", "rematch", answer="offer", entropy="q2"))
    running = server.match(clock={"days": 14})
    running.play("P@e2 save pass P@e7 save draw e2e3 buy:N")
    ok(running.post("black", "chat", id="hello", text="Schöner Zug"))
    ok(running.post("black", "draw", answer="offer"))
    against_computer = server.match(computer=2)
    against_computer.play("P@e2 save pass")
    wait_until(lambda: against_computer.view()["turn_number"] == 3)
    waiting = Match.invite(server, clock={"initial": 600, "increment": 5})
    start = position({"e1": "K", "d2": "Q", "e8": "k"}, white={"money": 9, "hand": [7]})
    composed = Match.invite(server, options={"saving": 4, "prices": {"Q": 9}}, position=start)
    composed.join()
    composed.play("d2d3 buy:Q play:7")
    ok(composed.post("black", "resign"))
    return {
        "finished": finished,
        "running": running,
        "computer": against_computer,
        "waiting": waiting,
        "composed": composed,
    }


def hold_a_tournament(server):
    """Plays the first of a rated tournament's two rounds, and pauses. Returns what its winner can read."""
    league = Tournament(
        server, 2, double=True, rated=True, clock={"days": 3}, description="Every Friday"
    ).organise("start")
    league.organise("pause")
    match, winner = league.match(league.round(1)[0]), league.players[0]
    match.play("P@e2 save pass P@e7 save pass")
    ok(match.post(match.color_of(league.players[1]), "resign"))
    league.until(lambda view: view["standings"][0]["points"])
    wait_until(lambda: ok(winner.get(f"/api/players/{winner.id}/ratings"))["games"])
    ok(winner.request("PATCH", "/api/me/preferences", json={"sound": False}))
    answers = {
        path: {name: value for name, value in ok(winner.get(path)).items() if name in names}
        for path, names in {
            "/api/me": ("id", "name"),
            "/api/me/games": ("games",),
            "/api/me/preferences": ("sound",),
            f"/api/players/{winner.id}/ratings": ("games", "history"),
            league.path: ("name", "description", "status", "paused", "rounds", "standings"),
        }.items()
    }
    return {"key": winner.key, "organiser": league.organiser.key, "path": league.path, "answers": answers}


def main():
    folder = Path(__file__).parent / version("gamble-chess")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(scratch)
        try:
            matches = play_games(server)
            kept = {
                name: {"id": it.id, "tokens": it.tokens, "answers": answers_of(it)}
                for name, it in matches.items()
            }
            for name, path in (("record.json", "record"), ("record.txt", "record.txt")):
                (folder / name).write_bytes(matches["finished"].get(None, path).content)
                (folder / f"composed-{name}").write_bytes(matches["composed"].get(None, path).content)
            (folder / "tournament.json").write_text(json.dumps(hold_a_tournament(server)) + "\n")
        finally:
            server.stop()
        (folder / "games.json").write_text(json.dumps(kept, ensure_ascii=False) + "\n", "utf-8")
        with closing(sqlite3.connect(f"{scratch}/games.db")) as database:
            database.execute("VACUUM INTO ?", (str(folder / "games.sqlite"),))


if __name__ == "__main__":
    main()
