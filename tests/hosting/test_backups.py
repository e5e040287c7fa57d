"""Tests the daily backups and their restoring, on SQLite and by the script for PostgreSQL."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from app.hosting import backups
from scripts.programs import postgres_folder
from tests.support.admins import ADMIN_ON, AdminClient, operate, tables_with
from tests.support.in_process import Installation, run
from tests.support.matches import Match, ok
from tests.support.players import Player
from tests.support.servers import ROOT, UNSTAGED, wait_until

DAY = 24 * 3600


def kept(folder, pattern="*"):
    return sorted((folder / "backups").glob(pattern))


def games_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM games").fetchone()[0]


def pass_days(server, days):
    server.advance(days * DAY + 1)
    server.do_chores()


@pytest.mark.complete
def test_the_first_backup_comes_by_itself(start_server, tmp_path):
    start_server(command=UNSTAGED)
    wait_until(lambda: kept(tmp_path, "*.db"), 60)


def test_each_day_gets_one_private_backup_and_seven_are_kept(start_server, tmp_path):
    server = start_server(env=ADMIN_ON)
    server.do_chores()
    (own := tmp_path / "backups" / "games-mine.db").touch()
    for _ in range(8):
        Match.invite(server)
        pass_days(server, 1)
        server.do_chores()
    *daily, last = kept(tmp_path)
    assert ([games_in(each) for each in daily], last) == ([2, 3, 4, 5, 6, 7, 8], own)
    assert {each.stat().st_mode & 0o777 for each in (*daily, own.parent)} == {0o600, 0o700}
    health = ok(AdminClient(server).get("health"))["backup"]
    assert (health["state"], health["count"]) == ("fine", 7)


def test_zero_turns_them_off(start_server, tmp_path):
    server = start_server(env={"GAMBLE_CHESS_KEEP_BACKUPS": "0"})
    server.do_chores()
    assert not (tmp_path / "backups").exists()
    assert ok(Player.create(server).request("DELETE", "/api/me"))["backup_days"] == 0


def test_no_backup_holds_an_erased_player_for_longer_than_they_were_told(start_server, tmp_path):
    server = start_server()
    leaving = Player.create(server, "Quillfeather")
    server.do_chores()
    assert ok(leaving.request("DELETE", "/api/me"))["backup_days"] == 7
    for days, holders in ((6, [True, False]), (1, [False, False])):
        pass_days(server, days)
        assert [b"Quillfeather" in each.read_bytes() for each in kept(tmp_path)] == holders


def test_on_a_full_disk_old_backups_make_room_but_the_newest_stays(tmp_path, monkeypatch):
    installation = Installation(f"sqlite:///{tmp_path}/games.db")

    async def scenario():
        async with installation.process() as process:
            keeper, outcomes = backups.Backups(process.store, process.games, 7), []
            disk = shutil.disk_usage(tmp_path)
            for lacking in (0, 0, 0, 1, 10**8):
                installation.time += 1000 * DAY
                await process.timekeeper.beat()

                def usage(_, lacking=lacking):
                    return disk._replace(
                        free=backups.RESERVE_BYTES + backups.size_of(keeper.folder) - lacking
                    )

                monkeypatch.setattr(shutil, "disk_usage", usage)
                await keeper.run()
                outcomes.append((len(kept(tmp_path)), keeper.problem))
            return outcomes

    assert run(scenario()) == [(1, None), (2, None), (3, None), (3, None), (3, "no_room")]


def test_a_backup_that_fails_is_shown_to_the_admin(start_server, tmp_path):
    server = start_server(env=ADMIN_ON)
    (tmp_path / "backups").touch()
    server.do_chores()
    admin = AdminClient(server)
    health = ok(admin.get("health"))
    assert (health["ok"], health["backup"]["state"], health["errors"]["count"]) == (False, "failed", 1)
    assert "The backup failed" in admin.page().text


def test_restoring_keeps_what_it_replaces_and_erases_again(start_server, tmp_path):
    server = start_server()
    url = server.database_url
    owl, leaving, twin = (Player.create(server, name) for name in ("Owl", "Quillfeather", "Quillfeather 2"))
    match, by_token = leaving.play(owl), Match.invite(server, name="Quillfeather 3")
    by_token.join()
    ok(by_token.post("white", "resign"))
    ok(match.post("white", "chat", id="1", text="I am Quillfeather"))
    server.do_chores()
    (backup,) = kept(tmp_path)
    ok(twin.post("/api/me/devices", code=ok(leaving.post("/api/me/codes"))["code"], key=twin.key, merge=True))
    ok(leaving.post("/api/me/seats", game=by_token.id, token=by_token.tokens["white"]))
    ok(leaving.request("DELETE", "/api/me"))
    later = Match.invite(server)
    assert "another server is using" in run_restore(url, backup).stderr
    server.stop()

    assert "erased again: 2" in operate(url, "restore", backup)
    assert tables_with(url, "Quillfeather") == set()
    assert b"Quillfeather" not in (tmp_path / "games.db").read_bytes()
    assert (tmp_path / "games.db").stat().st_mode & 0o777 == 0o600
    (replaced,) = kept(tmp_path, "*-before-restore.db")
    assert games_in(replaced) == 3
    # The restored database knows of the erasure too.
    assert "erased again: 2" in operate(url, "restore", backup)
    server.start()
    assert (later.get(None).status_code, leaving.get("/api/me").status_code) == (404, 403)
    assert match.view("black")["result"] == {"winner": "black", "reason": "resignation"}


def run_restore(url, backup):
    command = [sys.executable, "-m", "app", "restore", backup, "--database-url", url]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_a_bad_file_changes_nothing_and_a_damaged_database_is_kept(tmp_path):
    database, old = tmp_path / "games.db", ROOT / "tests/releases/1.0.0/games.sqlite"
    url, bad = f"sqlite:///{database}", tmp_path / "bad.db"
    shutil.copy(old, backup := tmp_path / "old.db")
    assert "Restored" in operate(url, "restore", backup)
    whole = database.read_bytes()
    for content in (b"", b"a letter", whole[: len(whole) // 2]):
        bad.write_bytes(content)
        assert "no whole backup" in operate(url, "restore", bad, status=1)
    assert "there is no file" in operate(url, "restore", tmp_path / "missing", status=1)
    assert "the database itself" in operate(url, "restore", database, status=1)
    assert (database.read_bytes(), backup.read_bytes()) == (whole, old.read_bytes())

    database.write_bytes(b"torn" * 5000)
    assert "cannot be read" in operate(url, "restore", backup)
    assert [each.read_bytes()[:4] for each in kept(tmp_path)] == [b"torn"]
    assert games_in(database) == games_in(backup) > 0
    assert list(tmp_path.glob("*restoring*")) == []


def test_the_script_for_postgresql_dumps_once_a_day_and_tells_the_server(start_server, postgres, tmp_path):
    server = start_server(database_url=postgres.new_database(), env=ADMIN_ON)
    admin, match, folder = AdminClient(server), server.match(), tmp_path / "backups"
    assert ok(admin.get("health"))["backup"] == {"ok": False, "state": "unknown"}
    folder.mkdir()
    for day in range(1, 9):
        (older := folder / f"chess-2020-01-0{day}T000000Z.dump").touch()
        os.utime(older, (time.time() - 1.5 * DAY,) * 2)
    address = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGUSER": "gamble"}
    env = address | {
        "PGDATABASE": server.database_url.rpartition("/")[2],
        "PATH": f"{postgres_folder()}:{os.defpath}",
    }
    for _ in range(2):
        subprocess.run([ROOT / "scripts/dump", folder], env=env, check=True)
    *older, dump = kept(tmp_path)
    assert (len(older), dump.stat().st_mode & 0o777) == (6, 0o600)
    assert ok(admin.get("health"))["backup"]["state"] == "fine"
    restored = postgres.new_database()
    subprocess.run(["pg_restore", "--dbname", restored, dump], env=env, check=True)
    assert match.id in operate(restored, "list")
