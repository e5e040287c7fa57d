"""Tests who enters a tournament, when, and with which number."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.matches import ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until
from tests.support.tournaments import SETTINGS, Tournament


def test_a_swiss_that_starts_with_two_keeps_its_rounds_for_those_who_come_late(server):
    cup = Tournament(server, 2, system="swiss", rounds=5).organise("start")
    view = cup.view()
    assert (view["round_count"], view["possible_rounds"], view["can_join"]) == (5, 1, True)
    for _ in range(4):
        ok(cup.post(cup.newcomer(), "join"))
    assert "possible_rounds" not in cup.play_round(1)
    assert len(cup.round(2)) == 3

    lonely = Tournament(server, 2, system="swiss", rounds=5).organise("start")
    view = lonely.play_round(1)
    assert (view["status"], view["round_count"]) == ("over", 1)


def test_a_late_entrant_is_seeded_by_rating_and_the_results_stay_with_their_players(server):
    cup = Tournament(server, 3, system="swiss", rounds=3).organise("start").organise("pause")
    (pairing,) = cup.round(1)
    strong, weak = cup.newcomer(), cup.newcomer()
    rated = strong.play(weak, rated=True, clock={"days": 1})
    rated.resign_after_a_turn_each(rated.color_of(weak))
    wait_until(lambda: "rating" in ok(weak.get("/api/me")))
    before = cup.view()["rounds"]
    for late in (weak, cup.newcomer(), strong):
        ok(cup.post(late, "join"))
    order = [strong, weak, *cup.players[:3], cup.players[-1]]
    assert [each["id"] for each in cup.view()["players"]] == [each.id for each in order]
    assert cup.view()["rounds"] == before and cup.match(pairing).view()["status"] == "playing"
    cup.play_round(1)
    assert cup.points() == [1, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("request_", ["join", "create"])
def test_a_request_that_races_a_merge_enters_the_player_who_is_left(each_server, request_):
    for _ in range(10):
        cup, kept, merged = Tournament(each_server), Player.create(each_server), Player.create(each_server)
        merging = {"code": ok(kept.post("/api/me/codes"))["code"], "key": merged.key, "merge": True}
        path, body = (f"{cup.path}/join", {}) if request_ == "join" else ("/api/tournaments", SETTINGS)
        with ThreadPoolExecutor(2) as pool:
            merge = pool.submit(each_server.http.post, "/api/me/devices", json=merging)
            answer = merged.post(path, **body)
        ok(merge.result())
        if not answer.is_success:
            assert refusal(answer) == (503, "unavailable")
            ok(merged.post(path, **body))
        (own,) = ok(kept.get("/api/tournaments"))["mine"]
        view = ok(kept.get(f"/api/tournaments/{own['id']}"))
        assert (view["players"][0] if request_ == "join" else view["organiser"])["id"] == kept.id


def test_a_token_makes_one_tournament_and_a_rated_one_needs_a_minute(server):
    host, body = Player.create(server), SETTINGS | {"token": "t" * 22}
    assert ok(host.post("/api/tournaments", **body)) == ok(host.post("/api/tournaments", **body))
    assert refusal(host.post("/api/tournaments", **body | {"pause": 5})) == (409, "id_reused")
    short = SETTINGS | {"rated": True, "clock": {"initial": 30}}
    assert refusal(host.post("/api/tournaments", **short)) == (422, "invalid_request")
