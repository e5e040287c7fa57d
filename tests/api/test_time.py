"""Tests clocks, outages and absence on a running server, with a controlled time source."""

import time

import pytest

from tests.support.matches import ok, refusal
from tests.support.servers import wait_until

FIRST_TURNS = "pass pass pass pass pass pass"


def timed_match(server, seconds=600):
    match = server.match(clock={"initial": seconds, "increment": 0})
    match.play(FIRST_TURNS)
    return match


def seconds_left(match):
    """Works out the time on the clocks as a browser does."""
    with match.socket() as socket:
        clock, play_time = socket.view["clock"], socket.catch_up()["play_time"]
    return (clock[clock["running"]] - (play_time - clock["since"])) / 1000


def test_a_flag_falls_once_with_nobody_connected(each_server):
    match = timed_match(each_server)
    before = match.view()
    each_server.advance(500)
    assert match.view() == before and before["clock"]["claim_after"] == 120_000
    each_server.advance(102)
    assert wait_until(lambda: match.view().get("result")) == {"winner": "black", "reason": "timeout"}
    assert refusal(match.attempt("white", "e1e2")) == (409, "game_over")
    assert match.view()["clock"] == {"white": 0, "black": 600_000}
    assert [event["type"] for event in match.events()].count("end") == 1


def test_a_sleeping_laptop_charges_nobody(each_server):
    match = timed_match(each_server)
    each_server.advance(100)
    each_server.sleep(8 * 3600)
    match.play("e1e2")
    assert 450_000 < match.view()["clock"]["white"] <= 503_000


def test_a_restart_credits_its_outage_before_any_flag_falls(start_server, database_url, tmp_path):
    server = start_server(database_url=database_url)
    match = timed_match(server)
    server.advance(400)
    started, before = time.monotonic(), seconds_left(match)
    server.kill()
    (tmp_path / "time-offset").write_text(str(400_000 + 3_600_000))
    server.start()
    left = seconds_left(match)
    assert before - (time.monotonic() - started) - 1 < left < before + 3
    server.advance(left + 2)
    assert wait_until(lambda: match.view().get("result"))["reason"] == "timeout"


def test_setting_the_system_time_back_gives_nobody_time(start_server):
    server = start_server()
    match = timed_match(server)
    server.advance(100)
    server.sleep(-3600)
    assert 450 < seconds_left(match) <= 503


def test_a_game_can_be_aborted_until_the_clocks_start(each_server):
    early = each_server.match()
    early.play("pass pass pass pass pass")
    assert ok(early.post("white", "abort")) == ok(early.post("white", "abort"))
    assert (early.view()["result"], early.view()["score"]) == (
        {"reason": "aborted"},
        {"white": 0, "black": 0},
    )
    assert refusal(timed_match(each_server).post("white", "abort")) == (409, "cannot_abort")


def test_the_win_is_claimed_after_two_minutes_away_and_not_from_a_silent_tab(each_server):
    match = timed_match(each_server, 3600)
    with match.socket("black") as black:
        with match.socket("white"):
            black.until(lambda socket: socket.presence["white"]["online"])
            each_server.advance(300)
            assert refusal(match.post("black", "claim")) == (409, "cannot_claim")
        black.until(lambda socket: "away_since" in socket.presence["white"])
        each_server.advance(60)
        assert (
            refusal(match.post("black", "claim"))
            == refusal(match.post("white", "claim"))
            == (409, "cannot_claim")
        )
        each_server.advance(61)
        assert ok(match.post("black", "claim")) == ok(match.post("black", "claim"))
    assert match.view()["result"] == {"winner": "black", "reason": "abandoned"}


@pytest.mark.parametrize("settings", [{}, {"clock": {"days": 1}}])
def test_nothing_is_claimed_in_a_slow_game(each_server, settings):
    match = each_server.match(**settings)
    match.play(FIRST_TURNS)
    each_server.advance(3600)
    assert refusal(match.post("black", "claim")) == (409, "cannot_claim")


def test_after_an_ordinary_restart_clocks_wait_for_the_sockets(start_server, database_url):
    server = start_server(database_url=database_url)
    match = timed_match(server)
    server.stop()
    server.start()
    with match.socket() as socket:
        pong = socket.catch_up()
    assert pong["time"] + pong.get("hold", 0) - pong["play_time"] > 4000
