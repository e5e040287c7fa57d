"""What release 1.1.0 stored of seat links, rated results and unrated games means the same afterwards."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from app.games.model.game import hash_token
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player

RELEASE = Path(__file__).parent / "1.1.0"
LINK = "link_" + "a" * 28


def test_a_link_keeps_its_game_and_the_leaderboard_counts_earlier_opponents(start_server, tmp_path):
    key = json.loads((RELEASE / "tournament.json").read_text())["key"]
    unrated = json.loads((RELEASE / "games.json").read_text("utf-8"))["running"]["id"]
    shutil.copy(RELEASE / "games.sqlite", tmp_path / "games.db")
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as database:
        device, game_id, color, snapshot = database.execute(
            "SELECT devices.id, games.id, color, snapshot FROM devices JOIN player_games USING (player_id)"
            " JOIN games ON games.id = game_id WHERE key_hash = ?",
            (hash_token(key),),
        ).fetchone()
        seat_hash = json.loads(snapshot)["seats"][color]["token_hash"]
        database.execute("INSERT INTO seat_links VALUES (?, ?, ?)", (hash_token(LINK), device, seat_hash))
        database.execute("UPDATE rated_results SET voided = 1")
        database.execute("UPDATE ratings SET established_until = 9e15")
        # This makes a rated game in which the admin has issued a seat's link.
        rate = (
            "UPDATE games SET rated = 1, snapshot = json_set(snapshot, '$.rated', json('true')) WHERE id = ?"
        )
        database.execute(rate, (unrated,))
        database.execute(
            "UPDATE entries SET kind = 'admin_seat_link' WHERE game_id = ? AND seq = 0", (unrated,)
        )

    server = start_server()
    match, player = Match(server, game_id, {"link": LINK}), Player(server, "", key)
    assert match.view("link")["you"] == ("white", "black")[color] and match.view()["voided"]
    assert "rated" not in Match(server, unrated, {}).view()
    board = ok(player.get("/api/leaderboard"))
    assert (len(board["players"]), len(board["provisional"])) == (0, 2)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        (one, other), (third, fourth) = database.execute("SELECT player_id, opponent FROM rated_results")
    assert (one, other) == (fourth, third)
    ok(player.request("DELETE", f"/api/games/{game_id}/link"))
    assert refusal(match.get("link")) == (403, "bad_token")
