"""Tests `gamble-chess bot` against a real server."""

import subprocess
from contextlib import contextmanager
from random import Random

import pytest

from app.cli import main
from app.computer.arena.players import player_named
from app.computer.bot.game import read_observation
from app.rules import BLACK, WHITE, from_position, new_game, observe, read_options, to_position
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import ROOT, UNSTAGED, clean_environment, wait_until

HOUSE_RULES = {"saving": 5, "prices": {"Q": 2}, "drop_counts_as_move": True}
PLAYER = """
import sys

class Passive:
    def __init__(self, random):
        pass

    def set_time_limit(self, seconds):
        print(f"may think {seconds:.0f} s", file=sys.stderr)

    def choose(self, observation):
        if observation.options.unlimited_supply:
            return "nonsense"
        return "save" if "save" in observation.legal else "pass"
"""


@contextmanager
def running_bot(robot, player, *flags):
    command = [*UNSTAGED, "bot", robot.server.url, player, "--key", robot.key, *flags]
    environment = clean_environment() | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: robot.id in (bot["id"] for bot in ok(robot.get("/api/lobby"))["bots"]))
            yield process
        finally:
            process.kill()


def play_turn(match, color):
    """Passes, and waits for the bot's answer."""
    wait_until(lambda: match.view().get("actor") == color)
    turn = match.view()["turn_number"]
    match.play("pass pass pass")
    wait_until(lambda: match.view()["turn_number"] == turn + 2)


@pytest.mark.complete
def test_a_bot_plays_several_games_through_a_restart(start_server, tmp_path):
    server = start_server()
    fox, robot = Player.create(server), Player.create(server, "Robot", bot=True)
    (tmp_path / "passive.py").write_text(PLAYER)
    early = fox.invite(opponent=robot.id, options=HOUSE_RULES)
    with running_bot(robot, f"{tmp_path}/passive.py:Passive", "--games", "2") as process:
        late = fox.invite(opponent=robot.id, clock={"initial": 8000, "increment": 20})
        for match in (early, late):
            play_turn(match, "white")
        assert [match.view()["position"]["black"]["money"] for match in (early, late)] == [7, 5]
        assert early.view()["players"]["black"]["bot"]
        failing = fox.invite(opponent=robot.id, color="black", options={"unlimited_supply": True})
        server.restart()
        for match in (early, late):
            play_turn(match, "white")
        ok(late.post("white", "draw", answer="offer"))
        wait_until(lambda: "draw_offer" not in late.view())
        assert failing.view()["status"] == "waiting"
        ok(late.post("white", "resign"))
        assert wait_until(lambda: failing.view().get("result")) == {
            "reason": "resignation",
            "winner": "black",
        }
        ok(late.post("white", "rematch", answer="offer"))
        rematch = Match(server, wait_until(lambda: late.view()["rematch"].get("id")), {"black": fox.key})
        play_turn(rematch, "black")
        assert rematch.view()["fairness"]["entropy"]["white"]
        cup = ok(fox.post("/api/tournaments", name="Cup", system="round_robin", clock={"initial": 600}))["id"]
        for player, step in ((fox, "join"), (robot, "join"), (fox, "start")):
            ok(player.post(f"/api/tournaments/{cup}/{step}"))
        (paired,) = wait_until(lambda: [row["id"] for row in fox.games() if "fixture" in row])
        ok(fox.post(f"/api/games/{paired}/join"))
        wait_until(lambda: ok(fox.get(f"/api/games/{paired}"))["status"] == "playing")
        assert process.poll() is None
        process.kill()
        log = process.stderr.read()
    assert "'nonsense' is not among the legal actions of `move`" in log
    assert robot.key not in log
    assert "may think inf s" in log and "may think 110 s" in log


def test_a_level_that_is_out_of_time_answers_whatever_its_nodes():
    observation = observe(from_position(to_position(new_game())), WHITE)
    player = player_named("3:999999999")(Random(0))
    player.set_time_limit(0)
    assert player.choose(observation) in observation.legal


def test_the_observation_is_the_one_that_the_arena_gives(server):
    position = to_position(new_game())
    position["white"]["hand"], position["black"]["hand"] = [4], [7, 9]
    match = Match.start(server, options=HOUSE_RULES, position=position)
    state = from_position(position, read_options(HOUSE_RULES))
    for color, seat in (("white", WHITE), ("black", BLACK)):
        assert read_observation(ok(match.get(color, "observation"))) == observe(state, seat)
    assert refusal(match.get(None, "observation")) == (401, "no_seat")
    assert refusal(Match.invite(server).get("white", "observation")) == (409, "not_started")


@pytest.mark.parametrize(
    ("address", "player", "key", "named"),
    [
        ("", "1", "k" * 22, "the key belongs to no player"),
        ("", "1", "short", "a key has 22 to 64"),
        ("", "1", None, "this key is a person's"),
        ("", "9", None, "'9' is no player"),
        ("/elsewhere", "1", None, "not as Gamble Chess does"),
        (None, "1", None, "no server's address"),
    ],
)
def test_a_bot_that_cannot_play_says_why(server, capsys, monkeypatch, address, player, key, named):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url = "chess" if address is None else server.url + address
    assert main(["bot", url, player, f"--key={key or Player.create(server).key}"]) == 1
    assert named in capsys.readouterr().err
