"""Tests `gamble-chess arena`, and the two bots in its documentation."""

import json
import subprocess
import sys
from random import Random

import pytest

from app.computer.arena.results import wilson_interval
from tests.support.matches import Match
from tests.support.servers import ROOT, wait_until

GRABBER = ROOT / "docs/programmers/examples/grabber.py"


def command(*arguments, cwd=ROOT):
    return subprocess.run(
        [sys.executable, "-m", "app", *map(str, arguments)],
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )


def records_in(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.iterdir())]


@pytest.mark.complete
def test_a_seed_gives_the_same_games_on_any_number_of_processes(tmp_path):
    match = ("arena", "3:300", "1", "--games", 4, "--max-turns", 12)
    for folder, flags in {"a": ("--processes", 1), "b": ("--processes", 2), "c": ("--seed", 1)}.items():
        assert command(*match, *flags, "--save", tmp_path / folder).returncode == 0
    assert records_in(tmp_path / "a") == records_in(tmp_path / "b") != records_in(tmp_path / "c")


def test_saves_records_that_verify_with_colours_alternating(tmp_path):
    played = command("arena", "2", "random", "--games", 2, "--rule", "unlimited_supply", "--save", tmp_path)
    assert played.stdout.startswith("2 against random: 100.0% (95%: 34.2% to 100.0%)\n2 games: 2 won")
    records = records_in(tmp_path)
    assert [record["result"]["winner"] for record in records] == ["white", "black"]
    assert records[1]["players"]["black"]["computer"] == 2
    assert records[0]["options"] == {"unlimited_supply": True}
    assert command("verify", tmp_path / "game-0001.json").returncode == 0

    assert "holds records already" in command("arena", "1", "1", "--save", tmp_path).stderr
    assert records_in(tmp_path) == records


def test_a_game_at_the_turn_limit_is_a_draw_that_verifies(tmp_path):
    assert "1 drawn" in command("arena", "1", "1", "--games", 1, "--max-turns", 4, "--save", tmp_path).stdout
    assert command("verify", tmp_path / "game-0000.json").returncode == 0


@pytest.mark.complete
@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("5", "'5' is no player"),
        ("missing.py:Bot", "cannot load missing.py:Bot"),
        ("json:dumps", "not a class with a method choose"),
        ("{bots}:Cheat", "failed in game 0, turn 1: ValueError: 'e1e8' is not among the legal actions"),
        ("{bots}:Broken", "ZeroDivisionError"),
    ],
)
def test_names_what_is_wrong_with_a_player(tmp_path, player, cause):
    bots = tmp_path / "bots.py"
    bots.write_text(
        "class Cheat:\n"
        "    def __init__(self, random): pass\n"
        "    def choose(self, observation): return 'e1e8'\n"
        "class Broken(Cheat):\n"
        "    def choose(self, observation): return 1 / 0\n"
    )
    failed = command("arena", player.format(bots=bots), "random", "--games", 2, "--processes", 2)
    assert failed.returncode == 1
    assert cause in failed.stderr and "Traceback" not in failed.stderr


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.complete
def test_the_documented_class_beats_random_play():
    played = command("arena", f"{GRABBER}:Grabber", "random", "--games", 20)
    assert float(played.stdout.split(": ")[1].partition("%")[0]) > 70
    assert GRABBER.read_text().partition("\n\n")[2] in (ROOT / "docs/programmers/arena.md").read_text()


def test_the_documented_socket_bot_plays_a_game(server):
    match, random = Match.invite(server), Random(1)
    script = GRABBER.with_name("socket_bot.py")
    with subprocess.Popen([sys.executable, script, match.url], stdout=subprocess.PIPE, text=True) as bot:
        try:
            wait_until(lambda: match.view()["status"] == "playing")
            with match.socket("white") as socket:
                while socket.view["status"] == "playing" and socket.view["turn_number"] < 9:
                    socket.act(
                        random.choice(socket.view["legal"])
                    ) if "legal" in socket.view else socket.receive()
            match.post("white", "resign")
            assert json.loads(bot.communicate(timeout=60)[0]) == match.view()["result"]
        finally:
            bot.kill()
    assert match.view()["turn_number"] > 2
