"""Tests a server on a platform that has no Numba."""

import os

import pytest

from tests.support.diagrams import position
from tests.support.matches import ok, refusal
from tests.support.servers import ROOT, UNSTAGED, wait_until
from tests.support.tournaments import Tournament


def levels_offered(server):
    pages = {path: server.http.get(path).text for path in ("/", "/start-sheet", "/leaderboard")}
    pages["tournament"] = server.http.get(f"/t/{Tournament(server).id}").text
    marks = ('name="opponent" value="4"', "Computer, level 4", 'data-levels="[1, 2, 3, 4]"')
    return [any(mark in page for mark in marks) for page in pages.values()]


@pytest.mark.complete
def test_level_4_is_not_offered_and_all_else_goes_on(start_server, tmp_path):
    server = start_server()
    assert all(levels_offered(server))
    match = server.match(position({"e1": "K", "h5": "r", "e8": "k"}), computer=4)
    match.play("pass pass")
    server.stop()

    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['numba'] = None\n")
    env = {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "GAMBLE_CHESS_COMPUTER_PACE": "0"}
    server = start_server(command=UNSTAGED, env=env)
    assert not any(levels_offered(server))
    tournament = Tournament(server)
    for answer in (
        server.http.post("/api/games", json={"computer": 4}),
        tournament.post(tournament.organiser, "add", computer=4),
    ):
        assert refusal(answer) == (422, "invalid_request")
        assert "level 4 needs Numba" in answer.json()["error"]["message"]

    match = match.on(server)
    view = match.view("white")
    assert ok(match.post("white", "hint", version=view["version"]))["actions"][0] in view["legal"]
    match.play("pass")
    assert wait_until(lambda: match.view().get("computer_waits")) == "unavailable"
    assert match.view()["version"] == view["version"] + 1

    path = "/api/puzzles/" + ok(server.http.get("/api/puzzles"))["daily"]
    solution = ok(server.http.post(path, json={"actions": []}))["solution"]
    assert ok(server.http.post(path, json={"actions": solution}))["solved"]
