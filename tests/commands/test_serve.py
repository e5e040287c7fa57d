"""Starts the server from a checkout, from an installation, and with settings that it cannot use."""

import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from app.cli import main
from tests.support.matches import ok
from tests.support.servers import ROOT, clean_environment


@pytest.fixture
def failure_of(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", clean_environment() | {"GAMBLE_CHESS_PORT": "0"})

    def serve(*flags, **variables):
        os.environ.update(variables)
        assert main(["serve", *flags]) == 1
        return capsys.readouterr().err

    return serve


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        (["--workers", "2"], {}, "several workers need PostgreSQL"),
        (["--database-url", "mysql://u:hunter2@h/db"], {}, "must look like"),
        (["--database-url", "sqlite:///missing/games.db"], {}, "does not exist"),
        (["--database-url", "sqlite:///letter.txt"], {}, "not a database"),
        (["--database-url", "postgresql://u:hunter2@127.0.0.1:1/db"], {}, "cannot open the database"),
        (["--public-url", "chess.example"], {}, "https://"),
        ([], {"GAMBLE_CHESS_PORT": "eighty"}, "GAMBLE_CHESS_PORT"),
    ],
)
def test_a_bad_setting_is_named(failure_of, tmp_path, flags, variables, cause):
    letter = "Dear Fox, this is no database. " * 100
    (tmp_path / "letter.txt").write_text(letter)
    message = failure_of(*flags, **variables)
    assert cause in message
    assert "hunter2" not in message
    assert (tmp_path / "letter.txt").read_text() == letter


def test_a_taken_port_and_a_taken_sqlite_file_are_refused(server, failure_of):
    assert "cannot listen" in failure_of("--port", str(server.port))
    assert "another server" in failure_of("--database-url", server.database_url)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """Makes a repository with the files of this checkout as they are now."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("app", "migrations", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements.txt", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return folder


def assert_runs_a_game(server):
    match = server.match()
    with match.socket("white") as socket:
        assert socket.act("P@e2")["type"] == "ack"
    page = server.http.get(f"/g/{match.id}")
    files = re.findall(r'(?:src|href)="(/static/[^"#]+)', page.text)
    assert any(file.endswith(".js") for file in files)
    assert all(server.http.get(file).is_success for file in files)
    match.play_randomly(random.Random(0), 20)
    match.post("black", "resign")
    assert ok(match.get(None, "record"))["actions"][2] == "P@e2"


@pytest.mark.complete
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("source", "installer"), [("wheel", "uv"), ("git", "pip")])
def test_an_installation_outside_the_checkout_runs_a_game(clone, tmp_path, start_server, source, installer):
    if source == "wheel":
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", clone]
        subprocess.run(build, check=True, capture_output=True)
    target = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    into = ["--python", tmp_path / "venv/bin/python"]
    install = ["pip", "install", *into] if installer == "uv" else [*into, "install", "--no-compile"]
    pins = ["--constraint", ROOT / "requirements.txt"]
    subprocess.run([sys.executable, "-m", installer, *install, "--quiet", *pins, target], check=True)
    assert_runs_a_game(start_server(command=[tmp_path / "venv/bin/gamble-chess"], cwd=tmp_path))


@pytest.mark.complete
@pytest.mark.timeout(900)
def test_the_run_script_needs_only_python_and_passes_its_arguments_on(clone, tmp_path, start_server):
    # `scripts/run` supplies the word "serve" itself.
    command = ["sh", "-c", 'shift; exec "$0" "$@"', clone / "scripts/run"]
    path = os.pathsep.join([os.path.dirname(os.path.realpath(sys.executable)), os.defpath])
    (tmp_path / "elsewhere").mkdir()
    server = start_server(command=command, cwd=tmp_path / "elsewhere", env={"PATH": path})
    assert_runs_a_game(server)
    assert (tmp_path / "games.db").exists()
