"""Tests what all commands share: help, abbreviations, exit statuses and settings."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from app.cli import COMMANDS, main
from app.settings import load_settings
from app.store.db.schema import open_database
from tests.support.admins import operate

SEARCH = "--status --result --reason --from --to --sort --database-url"
RELEASED_FLAGS = {
    "arena": "--games --seed --rule --max-turns --processes --save",
    "backup": "--database-url",
    "export": f"{SEARCH} --format -o --output",
    "list": f"{SEARCH} --limit --json",
    "prune": "--older-than --dry-run --database-url",
    "serve": "--host --port --lan --database-url --workers --public-url --root-path",
    "show": "--reveal --json --database-url",
    "verify": "--commitment",
}


def exit_of(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code, *capsys.readouterr()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_names_the_command_and_its_flags(capsys, command):
    assert f"  {command} " in exit_of(capsys, "--help")[1]
    status, output, _ = exit_of(capsys, command, "-h")
    assert status == 0 and set(RELEASED_FLAGS.get(command, "").split()) <= set(
        output.replace(",", "").split()
    )


def test_the_version(capsys):
    assert exit_of(capsys, "--version") == exit_of(capsys, "--ver") == (0, version("gamble-chess") + "\n", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Missing command"),
        ("play", "play"),
        ("show", "GAME"),
        ("list --re white", "--re"),
        ("list --status lost", "waiting, playing, over"),
        ("serve --port eighty", "--port"),
        ("arena 1 1 --games 0", "--games"),
        ("arena 1 1 --rule none", "unlimited_supply"),
    ],
)
def test_a_wrong_command_line_exits_2(capsys, line, cause):
    status, output, complaint = exit_of(capsys, *line.split())
    assert (status, output) == (2, "") and cause in complaint


def test_abbreviations_and_negative_numbers(tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    open_database(url).dispose()
    assert operate(url, "prune", "--old=3", "--dry") == "Would delete 0 invitations.\n"
    assert operate(url, "list", "-5", "--j") == ""
    assert "--limit must be at least 1" in operate(url, "list", "--l", "-1", status=1)


def test_a_flag_wins_over_a_variable_and_an_empty_variable_is_none(monkeypatch):
    for name, value in {"PORT": "eighty", "WORKERS": "", "LAN": "on", "RATE_LIMITS": "off"}.items():
        monkeypatch.setenv(f"GAMBLE_CHESS_{name}", value)
    settings = load_settings({"port": 0, "lan": None})
    assert (settings.port, settings.workers, settings.host, settings.rate_limits) == (0, 1, "0.0.0.0", False)


def test_the_referee_loads_no_server_and_exits_141_when_its_reader_leaves():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-X", "importtime", "-m", "app", "referee"]
    done = subprocess.run(command, input="{}\n", stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.returncode == 141 and "app.rules" in done.stderr
    assert not [name for name in ("sqlalchemy", "fastapi", "Traceback") if name in done.stderr]
