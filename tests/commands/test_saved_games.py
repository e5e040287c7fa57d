"""Tests the commands list, show, export, backup and prune."""

import csv
import fcntl
import json
import os
import pty
import random
import shutil
import struct
import subprocess
import termios
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest

from app.admin.pruning import prune
from app.admin.queries.audit import latest_entries
from app.admin.queries.figures import count_by_status
from app.admin.queries.invitations import untaken_before
from app.games.live.timekeeper import system_time
from app.store.db.engine import writing
from app.store.db.schema import open_database
from benchmarks.saved_games import add_saved_games
from tests.support.admins import ADMIN_ON, AdminClient, operate
from tests.support.matches import Match, ok, refusal
from tests.support.servers import ROOT, UNSTAGED, clean_environment, wait_until


def fill(url, count):
    engine = open_database(url)
    ids = add_saved_games(engine, count, days=60, whole_share=0)
    engine.dispose()
    return ids


def listed(url, *flags):
    return [json.loads(line) for line in operate(url, "list", "--json", "--limit", 9999, *flags).splitlines()]


def test_list_and_export(database_url, tmp_path):
    ids = fill(database_url, 700)
    assert [line.split()[0] for line in operate(database_url, "list").splitlines()] == ["ID", *ids[:-51:-1]]
    games = listed(database_url, "--sort", "oldest")
    assert [game["id"] for game in games] == ids
    records = operate(database_url, "export", "--sort", "oldest").splitlines()
    assert [json.loads(line)["id"] for line in records] == [game["id"] for game in games if "result" in game]
    operate(database_url, "export", "muller", "--result", "black", "-o", tmp_path / "list.csv")
    rows = list(csv.DictReader((tmp_path / "list.csv").read_text("utf-8-sig").splitlines()))
    assert rows and all(
        "Zoë Müller" in (row["white"], row["black"]) and row["result"] == "black" for row in rows
    )


def test_users_text_cannot_act_on_the_terminal(server):
    match = Match.invite(server, name="王\u200f王")
    match.join()
    ok(match.post("black", "chat", id="1", text="one\rtwo\nthree\u202e"))
    shown = operate(server.database_url, "show", match.url)
    assert r'"one\rtwo\nthree\u202e"' in shown and "王\\u200f" in shown
    ok(match.post("white", "resign"))
    for command in ("show --json", "list", "list --json", "export", "export --format csv"):
        assert not {"\u200f", "\u202e"} & set(operate(server.database_url, *command.split(), match.id)), (
            command
        )
    assert "\\u738b" in operate(server.database_url, "list", match.id, encoding="ascii")


def on_database(url, query, *arguments, **options):
    engine = open_database(url)
    with writing(engine) as connection:
        found = query(connection, *arguments, **options)
    engine.dispose()
    return found


@pytest.mark.complete
def test_a_reveal_from_the_command_line_is_told_and_audited(each_server):
    url, match = each_server.database_url, each_server.match()
    (card,) = match.view("black")["position"]["black"]["hand"]
    assert operate(url, "show", match.id).count("cards: ?") == 2
    with match.socket("white") as white, match.socket("black") as black:
        assert f"cards: {card}\n" in operate(url, "show", match.id, "--reveal")
        for player in (white, black):
            player.until(lambda seen: seen.events[-1]["type"] == "revealed")
        assert white.act("P@e2")["type"] == "ack"
    (entry,) = on_database(url, latest_entries, 10, game_id=match.id)
    assert (entry["action"], entry["source"]) == ("reveal", "command line")


def test_prune_takes_only_old_invitations(database_url):
    fill(database_url, 600)
    games = listed(database_url)
    cutoff = system_time() - 30 * 86_400_000
    old = [game for game in games if game["status"] == "waiting" and game["created_at"] < cutoff]
    kept = [game for game in games if game not in old]
    assert len(old) > 1 and any(game["status"] == "waiting" for game in kept)
    assert operate(database_url, "prune", "--dry-run") == f"Would delete {len(old)} invitations.\n"
    assert operate(database_url, "prune") == f"Deleted {len(old)} invitations.\n"
    assert listed(database_url) == kept
    assert on_database(database_url, count_by_status) == Counter(game["status"] for game in kept)
    (entry,) = on_database(database_url, latest_entries, 10)
    assert set(entry["detail"]["games"]) == {game["id"] for game in old}


def test_pruning_takes_a_withdrawn_invitation_and_spares_one_that_was_just_taken(each_server):
    withdrawn, taken = Match.invite(each_server), Match.invite(each_server)
    ok(withdrawn.post("white", "abort"))
    ids = {withdrawn.id, taken.id}
    assert ids <= set(on_database(each_server.database_url, untaken_before, 2**62))
    taken.join()
    assert on_database(each_server.database_url, prune, ids, now=0) == 1
    assert refusal(withdrawn.get(None)) == (404, "not_found") and taken.view()["status"] == "playing"


def test_a_backup_made_during_play_restores_to_playable_games(start_server, tmp_path):
    url, backup = f"sqlite:///{tmp_path}/games.db", tmp_path / "backup.db"
    ids = fill(url, 2000)
    server, stop = start_server(database_url=url), Event()
    resting, played = server.match(), []
    resting.play("P@e2")

    def keep_playing():
        rng = random.Random(1)
        while not stop.is_set():
            played.append(server.match())
            played[-1].play_randomly(rng, 30)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(keep_playing)
        try:
            wait_until(lambda: len(played) > 1)
            acknowledged = played[0].view("white")
            assert "Backed up 2,0" in operate(url, "backup", backup)
        finally:
            stop.set()
        playing.result()
    before = resting.view("white")
    resting.play("save")
    server.kill()

    assert backup.stat().st_mode & 0o077 == 0 and [path.name for path in tmp_path.glob("backup*")] == [
        "backup.db"
    ]
    shutil.copy(backup, tmp_path / "restored.db")
    restored = start_server(database_url=f"sqlite:///{tmp_path}/restored.db", env=ADMIN_ON)
    admin = AdminClient(restored)
    assert (
        resting.on(restored).view("white") == before and played[0].on(restored).view("white") == acknowledged
    )
    resting.on(restored).play("save pass")
    for game_id in [*admin.find(limit=15), ids[0]]:
        assert ok(admin.get(f"games/{game_id}"))["check"]["ok"]


@pytest.mark.complete
@pytest.mark.parametrize("command", ["export -o {}/out.jsonl", "backup {}/out.db", "prune --older-than 0"])
def test_long_work_shows_progress_on_a_terminal(tmp_path, command):
    url = f"sqlite:///{tmp_path}/games.db"
    fill(url, 200)
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 100, 0, 0))
    arguments = [*UNSTAGED, *command.format(tmp_path).split(), "--database-url", url]
    with subprocess.Popen(
        arguments, cwd=ROOT, env=clean_environment(), stdout=terminal, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert process.returncode == 0 and b"100%" in shown


def test_mistakes_are_named_and_harm_nothing(tmp_path):
    url, kept = f"sqlite:///{tmp_path}/games.db", tmp_path / "kept.txt"
    assert "there is no database at" in operate(url, "list", status=1)
    assert not list(tmp_path.iterdir())
    fill(url, 1)
    kept.write_text("not a database, " * 100)
    mistakes = {
        "no game with this id": (url, "show", "nothing"),
        "from: give a day like": (url, "list", "--from", "yesterday"),
        "only finished games": (url, "export", "--status", "playing", "-o", tmp_path / "out.jsonl"),
        "exists already": (url, "backup", kept),
        "cannot write": (url, "export", "-o", tmp_path / "missing" / "out.csv"),
        "not a database": (f"sqlite:///{kept}", "backup", tmp_path / "out.db"),
        "use pg_dump": ("postgresql://nobody@127.0.0.1/games", "backup", tmp_path / "out.db"),
        "--older-than takes": (url, "prune", "--older-than", "nan"),
    }
    for complaint, arguments in mistakes.items():
        assert complaint in operate(*arguments, status=1)
    assert kept.read_text() == "not a database, " * 100 and not list(tmp_path.glob("out*"))
