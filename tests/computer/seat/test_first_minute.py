"""Tests a new installation while its engine is being compiled."""

import os
import sys
from subprocess import PIPE, Popen

import pytest

from tests.support.compiler import HeldCompiler
from tests.support.diagrams import position
from tests.support.matches import ok, refusal
from tests.support.servers import wait_until


@pytest.mark.complete
def test_levels_1_to_3_play_and_all_that_waits_tells_its_progress(start_server, tmp_path):
    compiler = HeldCompiler(tmp_path / "cache")
    server = start_server(env=compiler.env)
    compiler.reach(40)
    assert ok(server.http.get("/api/computer")) == {"levels": [1, 2, 3, 4], "readiness": 0.4}

    matches = [server.match(position(), computer=level) for level in (1, 2, 3, 4)]
    for match in matches:
        match.play("pass pass pass")
    *quick, slow = matches
    wait_until(lambda: all(match.view()["turn_number"] == 5 for match in quick))
    assert wait_until(lambda: slow.view().get("computer_waits")) == "getting_ready"

    def hint():
        return quick[0].post("white", "hint", version=quick[0].view()["version"])

    assert refusal(hint()) == (503, "unavailable")
    assert hint().json()["error"]["params"] == {"percent": 40}
    ok(quick[1].post("white", "resign"))
    analysis = f"/api/games/{quick[1].id}/analysis"
    assert server.http.post(analysis).json()["getting_ready"] == 0.4

    compiler.finish()
    wait_until(lambda: slow.view()["turn_number"] == 5)
    wait_until(lambda: server.http.get(analysis).status_code == 200)
    assert ok(hint())["actions"]
    assert ok(server.http.get("/api/computer"))["readiness"] == 1


@pytest.mark.complete
def test_the_arena_shows_the_progress_while_level_4_waits(tmp_path):
    compiler = HeldCompiler(tmp_path / "cache")
    compiler.reach(40)
    source = "from app.computer.arena.players import player_named; player_named('4')"
    with Popen(
        [sys.executable, "-c", source], env=os.environ | compiler.env, stderr=PIPE, text=True
    ) as arena:
        # The bar is redrawn after a carriage return, which ends a line here.
        assert any("Compiling the engine, once:  40%" in line for line in arena.stderr)
        compiler.finish()
        arena.communicate()
    assert arena.returncode == 0
