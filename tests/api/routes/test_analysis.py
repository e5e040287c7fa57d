"""The analysis of a finished game."""

from random import Random

import pytest

from tests.support.matches import Match, ok, refusal
from tests.support.servers import wait_until


def finished(server, actions=25):
    match = server.match()
    match.play_randomly(Random(1), actions)
    match.post("white", "resign")
    return match


def analysis_of(match):
    return wait_until(lambda: (answer := match.post(None, "analysis")).status_code != 202 and ok(answer), 120)


def test_is_made_on_request_and_kept(start_server, database_url):
    server = start_server(database_url=database_url)
    match = finished(server)
    assert refusal(match.get(None, "analysis")) == (404, "not_found")
    assert match.post(None, "analysis").json() == {"status": "working", "progress": 0}

    analysis = analysis_of(match)
    turns = analysis["turns"]
    assert [turn["turn"] for turn in turns] == list(range(len(turns)))
    assert len(turns) >= match.view()["turn_number"]
    change = sum(turn["luck"] + turn["play"] for turn in turns[1:])
    assert turns[0]["chance"] + change == pytest.approx(turns[-1]["chance"], abs=0.02)

    server.restart()
    assert ok(match.get(None, "analysis")) == analysis


@pytest.mark.parametrize("color", ["white", None])
def test_gives_no_help_during_a_game(server, color):
    match = server.match()
    assert refusal(match.post(color, "analysis")) == (409, "game_running")
    assert refusal(match.get(color, "analysis")) == (409, "game_running")


def test_needs_a_game_that_was_played_here(server):
    assert refusal(server.http.post("/api/games/unknown/analysis")) == (404, "not_found")
    invitation = Match.invite(server)
    ok(invitation.post("white", "abort"))
    assert refusal(invitation.post(None, "analysis")) == (409, "not_started")


def test_a_game_without_a_turn_has_only_the_deal(server):
    analysis = analysis_of(finished(server, actions=0))
    assert [turn["turn"] for turn in analysis["turns"]] == [0]
