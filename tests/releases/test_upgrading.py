"""Follows docs/hosts/upgrading.md, starting from the database of the first release."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, insert, select, text

from app.errors import UserError
from app.store.db.engine import connect, writing
from app.store.db.schema import migrate, open_database
from scripts.programs import postgres_folder
from tests.releases.keep import answers_of
from tests.releases.test_releases import known_part
from tests.support.admins import ADMIN_ON, AdminClient, operate
from tests.support.matches import Match, ok

RELEASE = Path(__file__).parent / "1.0.0"
DAY = 24 * 3600
KEPT = json.loads((RELEASE / "games.json").read_text("utf-8"))


def rows_of(database_url):
    engine, tables = connect(database_url), MetaData()
    tables.reflect(engine)
    with engine.connect() as connection:
        found = {
            table.name: [
                dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for table in tables.sorted_tables
        }
    engine.dispose()
    return found


def released_file(tmp_path):
    shutil.copy(RELEASE / "games.sqlite", tmp_path / "games.db")
    return f"sqlite:///{tmp_path}/games.db"


def check_and_play_on(server):
    assert server.http.get("/healthz").status_code == 200
    server.sweep()
    for kept in KEPT.values():
        match = Match(server, kept["id"], kept["tokens"])
        assert known_part(answers_of(match), kept["answers"]) == kept["answers"]
        assert "equals the replayed log" in operate(server.database_url, "show", match.id)
    ok(Match(server, KEPT["running"]["id"], KEPT["running"]["tokens"]).undo("white"))
    server.stop()


def test_on_sqlite_the_copy_from_before_is_the_way_back(start_server, tmp_path):
    url = released_file(tmp_path)
    released = rows_of(url)
    server = start_server(database_url=url)
    check_and_play_on(server)
    server.start()
    (copy,) = tmp_path.glob("backups/games-*-before-upgrade.db")
    assert copy.stat().st_mode & 0o777 == 0o600
    assert str(copy) in server.log
    assert rows_of(f"sqlite:///{copy}") == released != rows_of(url)


def test_copies_from_before_an_upgrade_are_among_the_backups_that_are_kept(start_server, tmp_path):
    for ending in ("0001", "0001-wal", "0001-3.part", "0001-3.part-journal", "0001.mine"):
        (file := tmp_path / f"games.db.revision-{ending}").touch()
        os.utime(file, (time.time() - 8 * DAY,) * 2)
    server = start_server(database_url=released_file(tmp_path), env={"GAMBLE_CHESS_KEEP_BACKUPS": "2"})
    for left in (["0001", "0001-wal", "0001.mine"], ["0001.mine"]):
        server.do_chores()
        assert (
            sorted(file.name.removeprefix("games.db.revision-") for file in tmp_path.glob("*revision*"))
            == left
        )
        server.advance(DAY + 1)
    assert len(list(tmp_path.glob("backups/*"))) == 2


def test_an_upgrade_drops_what_the_first_release_left_in_free_space(tmp_path):
    url, file = released_file(tmp_path), tmp_path / "games.db"
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("CREATE TABLE gone AS SELECT ?", ["Quillfeather" * 100_000])
        database.execute("DROP TABLE gone")
    assert b"Quillfeather" in file.read_bytes()
    open_database(url).dispose()
    assert b"Quillfeather" not in file.read_bytes()


def test_on_postgresql_a_dump_is_the_way_back(start_server, postgres, tmp_path):
    url, restored = postgres.new_database(), postgres.new_database()
    engine, tables = connect(url), MetaData()
    migrate(engine, "0001")
    tables.reflect(engine)
    with writing(engine) as connection:
        for name, rows in rows_of(released_file(tmp_path)).items():
            if rows and name != "alembic_version":
                connection.execute(insert(tables.tables[name]), rows)
    engine.dispose()
    released, programs, dump = rows_of(url), postgres_folder(), tmp_path / "chess.dump"
    subprocess.run([programs / "pg_dump", "--format=custom", "--file", dump, url], check=True)
    check_and_play_on(start_server(database_url=url))
    subprocess.run([programs / "pg_restore", "--dbname", restored, dump], check=True)
    assert rows_of(restored) == released != rows_of(url)


def test_a_later_releases_database_is_refused_by_name(database_url):
    engine = open_database(database_url)
    with writing(engine) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        connection.execute(text("UPDATE installation SET release = '7.0.0'"))
    engine.dispose()
    with pytest.raises(UserError, match=r"later release 7\.0\.0 has upgraded it to revision 9999"):
        open_database(database_url)


def test_what_the_first_release_stored_wrongly_is_corrected(start_server, tmp_path):
    url, game_id = released_file(tmp_path), KEPT["finished"]["id"]
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        snapshot = json.loads(
            database.execute("SELECT snapshot FROM games WHERE id = ?", [game_id]).fetchone()[0]
        )
        snapshot["rematch"]["game_id"] = "deletedGame1"
        database.execute(
            "UPDATE games SET reason = 'admin', winner = 'draw', snapshot = ? WHERE id = ?",
            [json.dumps(snapshot, separators=(",", ":")), game_id],
        )
        database.execute("UPDATE tallies SET key = 'draw' WHERE name = 'winner'")
        database.execute("INSERT INTO audit VALUES (1, 0, '', 'delete', 'deletedGame1', '{}')")
        database.execute("INSERT INTO outages VALUES (5000, 1000)")
    admin = AdminClient(start_server(database_url=url, env=ADMIN_ON))
    overview = ok(admin.get("overview"))
    assert (overview["results"]["draw"], sum(overview["length"]["bins"]), admin.find(result="draw")) == (
        0,
        0,
        [],
    )
    assert list(Match(admin.server, game_id, {}).view()["rematch"]) == ["commitment"]
    assert all(row["ended_at"] > row["started_at"] for row in rows_of(url)["outages"])
