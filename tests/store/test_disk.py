"""Tests who may read the database's files, and how a full disk is reported."""

import os
import resource
import sqlite3
import subprocess

import pytest

from app.store.db.disk import explain
from app.store.db.schema import open_database
from tests.support.admins import operate
from tests.support.matches import ok
from tests.support.servers import UNSTAGED, clean_environment


def test_files_with_secrets_are_readable_by_their_owner_alone(start_server, tmp_path):
    before = os.umask(0)
    try:
        server = start_server()
        ok(server.match().post("white", "resign"))
        operate(server.database_url, "backup", tmp_path / "games.backup")
        operate(server.database_url, "export", "-o", tmp_path / "games.jsonl")
    finally:
        os.umask(before)
    modes = {file.suffix: file.stat().st_mode & 0o777 for file in tmp_path.glob("games.*")}
    assert modes == dict.fromkeys([".db", ".db-wal", ".db-shm", ".lock", ".backup", ".jsonl"], 0o600)


@pytest.mark.parametrize("way", ["serve", "list", "backup"])
def test_files_that_others_could_read_are_made_private(start_server, tmp_path, way):
    server = start_server()
    for name in ("games.db.revision-0001", "games.db.revision-0002-2.part", "games.txt"):
        (tmp_path / name).touch()
    for file in (files := list(tmp_path.glob("games.*"))):
        file.chmod(0o664)
    if way == "serve":
        server.restart()
    else:
        operate(server.database_url, way, *([tmp_path / "copy"] if way == "backup" else []))
    assert len(files) == 7
    assert [file.name for file in files if file.stat().st_mode & 0o777 != 0o600] == ["games.txt"]


@pytest.mark.parametrize("command", ["list", "backup copy"])
def test_a_file_that_is_no_database_keeps_its_permissions(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (letter := tmp_path / "letter.txt").write_text("Dear Fox, this is no database. " * 100)
    letter.chmod(0o644)
    operate(f"sqlite:///{letter}", *command.split(), status=1)
    assert letter.stat().st_mode & 0o777 == 0o644


@pytest.mark.complete
@pytest.mark.parametrize("command", ["serve --port 0", "backup copy.db", "list"])
def test_a_command_names_a_full_disk(tmp_path, command):
    open_database(f"sqlite:///{tmp_path}/games.db").dispose()
    # `serve` fails on SQLite's 32 KB of shared memory, `backup` on its copy, and `list` on its output.
    room = 4096 if "serve" in command else 40_000
    with (tmp_path / "output").open("wb") as output:
        output.seek(room)
        done = subprocess.run(
            [*UNSTAGED, *command.split()],
            cwd=tmp_path,
            env=clean_environment() | {"PYTHONDONTWRITEBYTECODE": "1"},
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
    assert done.returncode == 1 and "the disk is full" in done.stderr and "Traceback" not in done.stderr
    assert not list(tmp_path.glob("copy*"))


def test_a_failing_disk_with_room_is_not_called_full(tmp_path):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_WRITE
    assert explain(error, tmp_path / "games.db", tmp_path) == "disk I/O error"
