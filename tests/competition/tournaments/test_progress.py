"""Runs tournaments from their creation to their end, through the API."""

import csv
import json

import pytest

from app.rules import commitment_of
from app.rules.records import read_record, verify
from tests.support.matches import ok, refusal
from tests.support.players import Follower, Player
from tests.support.tournaments import SETTINGS, Tournament


def test_a_round_robin_runs_by_itself(each_server):
    tournament = Tournament(each_server, 3, options={"saving": 4})
    fox, owl, elk = (player.id for player in tournament.players)
    view = tournament.view()
    assert (view["status"], view["rounds"]) == ("waiting", [])
    assert [player["name"] for player in view["players"]] == ["Fox", "Owl", "Elk"]
    assert refusal(tournament.post(tournament.players[0], "start")) == (403, "not_organiser")

    [first] = tournament.organise("start").organise("start").view()["rounds"]
    assert (first["bye"], first["pairings"][0]["white"], first["pairings"][0]["black"]) == (fox, owl, elk)
    assert tournament.match(first["pairings"][0], seat=()).view()["options"]["saving"] == 4
    assert refusal(tournament.post(Player.create(each_server), "join")) == (409, "tournament_started")
    view = tournament.play_round(1)
    assert [(row["player"], row["rank"], row["points"]) for row in view["standings"]] == [
        (owl, 1, 1),
        (fox, 2, 0),
        (elk, 2, 0),
    ]
    assert view["rounds"][0]["pairings"][0]["result"] == {"winner": "white", "reason": "resignation"}
    tournament.play_round(2)
    assert (tournament.play_round(3)["status"], tournament.points()) == ("over", [2, 1, 0])
    assert "null" not in each_server.http.get(tournament.path).text


def test_a_paired_game_waits_for_both_entropies_and_must_be_played(server):
    tournament = Tournament(server, 2).organise("start")
    match = tournament.match(tournament.round(1)[0], seat=["black"])
    waiting = match.view()
    assert (waiting["status"], list(waiting["fairness"])) == ("waiting", ["commitment"])
    assert [player.games()[0].get("waiting") for player in tournament.players] == [True, None]
    assert refusal(match.post(None, "join")) == (403, "not_invited")
    assert refusal(tournament.organiser.post(f"/api/games/{match.id}/join")) == (403, "not_invited")
    assert refusal(match.post("white", "abort")) == (409, "cannot_abort")
    assert refusal(match.post("black", "decline")) == (409, "cannot_abort")
    assert ok(match.post("black", "join", entropy="other"))["entropy"] != "other"
    ok(match.post("white", "join", entropy="white"))
    assert "can_abort" not in match.view()
    assert refusal(match.post("white", "abort")) == (409, "cannot_abort")
    ok(match.post("white", "resign"))
    fairness = match.view()["fairness"]
    assert fairness["entropy"] == {"white": "white", "black": "black"}
    assert commitment_of(fairness["seed"]) == waiting["fairness"]["commitment"]
    assert "rematch" not in match.view()
    assert refusal(match.post("black", "rematch", answer="offer")) == (409, "cannot_offer")


def test_a_swiss_takes_late_joiners_and_gives_a_bye_a_point(server):
    tournament = Tournament(server, 5, system="swiss", rounds=3).organise("start")
    assert tournament.points() == [0, 0, 0, 0, 1]
    ok(tournament.post(tournament.newcomer(), "join"))
    tournament.play_round(1)
    assert len(tournament.round(2)) == 3
    ok(tournament.post(tournament.players[1], "withdraw"))
    # The forfeit reaches the tournament through the outbox.
    tournament.until(lambda view: any("result" in each for each in view["rounds"][1]["pairings"]))
    tournament.play_round(2)
    assert tournament.players[1].id not in json.dumps(tournament.round(3))
    assert refusal(tournament.post(Player.create(server), "join")) == (409, "tournament_started")
    view = tournament.play_round(3)
    pairs = [
        frozenset((each["white"], each["black"])) for played in view["rounds"] for each in played["pairings"]
    ]
    assert (view["status"], len(pairs), len(set(pairs)), sum(tournament.points())) == ("over", 7, 7, 9)


def test_a_swiss_ends_when_nobody_is_left_to_pair(server):
    tournament = Tournament(server, 3, system="swiss", pause=600).organise("start")
    for player in tournament.players[:2]:
        ok(tournament.post(player, "withdraw"))
    assert tournament.until(lambda view: view["status"] == "over")["ended_early"] == "no_pairing"


@pytest.mark.complete
def test_the_absent_forfeit_and_are_withdrawn_after_two_rounds(start_server):
    server = start_server()
    tournament = Tournament(server, 4, pause=30, rated=True).organise("start")
    fox, owl, elk, bee = tournament.players
    half_seated, unseated = tournament.round(1)
    match = tournament.match(half_seated, seat=["white"])
    server.sleep(3600)
    server.advance(100)
    assert match.view()["status"] == "waiting"
    server.advance(21)
    view = tournament.until(lambda view: "next_round_at" in view)
    results = [pairing["result"] for pairing in view["rounds"][0]["pairings"]]
    assert results == [{"reason": "forfeit", "winner": "white"}, {"reason": "forfeit"}]
    assert tournament.points() == [1, 0, 0, 0]
    assert refusal(tournament.match(unseated, seat=()).post("white", "join")) == (409, "game_over")

    server.restart()
    server.sleep(3600)
    assert len(tournament.view()["rounds"]) == 1
    server.advance(31)
    stalled, played = map(tournament.match, tournament.round(2))
    played.play("pass pass pass")
    server.advance(100)
    played.play("pass pass pass")
    server.advance(100)
    view = tournament.until(lambda view: "result" in view["rounds"][1]["pairings"][0])
    assert stalled.view()["result"] == {"reason": "forfeit", "winner": "black"}
    assert [player.get("withdrawn") for player in view["players"]] == [None, None, None, "absent"]
    assert (played.view()["status"], "rating" in ok(fox.get("/api/me"))) == ("playing", False)

    played.resign_after_a_turn_each("white")
    tournament.until(lambda view: "next_round_at" in view)
    server.advance(31)
    assert tournament.round(3)[0] == {
        "white": owl.id,
        "black": bee.id,
        "result": {"reason": "forfeit", "winner": "white"},
        "points": {"white": 1, "black": 0},
    }
    # A win by forfeit in the first turn moves only the loser's rating.
    assert ["rating" in ok(player.get("/api/me")) for player in (fox, bee, elk)] == [True, True, False]


def test_the_organiser_pauses_corrects_removes_adds_time_and_ends(each_server):
    tournament = Tournament(each_server, 4, rated=True).organise("start").organise("pause")
    fox, owl, _, bee = tournament.players
    game = tournament.round(1)[0]["game"]
    time, correction = {"id": "a", "game": game, "seconds": 60, "color": "black"}, {"round": 1, "board": 1}
    bodies = {
        "time": time,
        "correct": correction | {"winner": "draw"},
        "remove": {"player": owl.id},
        "add": {"computer": 1},
    }
    for what in ("pause", "resume", "end", *bodies):
        assert refusal(tournament.post(fox, what, **bodies.get(what, {}))) == (403, "not_organiser")
    assert refusal(tournament.post(tournament.organiser, "correct", **bodies["correct"])) == (
        409,
        "game_running",
    )
    other = fox.play(owl, clock={"initial": 60}).id
    assert refusal(tournament.post(tournament.organiser, "time", **time | {"game": other})) == (
        404,
        "not_found",
    )
    tournament.organise("time", **time).organise("time", **time)
    assert tournament.match(tournament.round(1)[0]).view()["clock"] == {"white": 600_000, "black": 660_000}

    view = tournament.play_round(1)
    assert (view["paused"], "next_round_at" in view, len(view["rounds"])) == (True, False, 1)
    rating = tournament.until(lambda view: "rating" in view["players"][0])["players"][0]["rating"]
    corrected = tournament.organise("correct", **correction, winner="draw").round(1)[0]
    assert (corrected["original"]["winner"], tournament.points()) == ("white", [0.5, 1, 0, 0.5])
    assert ok(fox.get("/api/me"))["rating"] == rating
    assert "original" not in tournament.organise("correct", **correction, winner="white").round(1)[0]

    tournament.organise("resume")
    running = tournament.match(tournament.round(2)[1])
    tournament.organise("remove", player=bee.id)
    tournament.until(lambda view: "result" in view["rounds"][1]["pairings"][0])
    assert refusal(tournament.post(bee, "join")) == (403, "removed")
    assert tournament.organise("end").organise("end").view()["ended_early"] == "organiser"
    ok(running.post("white", "resign"))
    assert (tournament.round(2)[1]["result"], tournament.points()) == ({"reason": "unfinished"}, [1, 1, 1, 0])
    assert refusal(tournament.post(Player.create(each_server), "join")) == (409, "tournament_over")


@pytest.mark.complete
def test_the_computer_fills_seats_and_plays_against_itself(start_server):
    server = start_server(env={"GAMBLE_CHESS_COMPUTER_PACE": "0"})
    tournament = Tournament(server)
    for token in ("a" * 22, "a" * 22, "b" * 22):
        tournament.organise("add", computer=1, token=token)
    assert refusal(tournament.post(tournament.organiser, "add", bot=tournament.organiser.id))[0] == 422
    view = tournament.organise("start").until(lambda view: view["status"] == "over")
    assert [player["computer"] for player in view["players"]] == [1, 1]
    assert view["rounds"][0]["pairings"][0]["result"]["reason"] == "king_captured"


def test_watchers_get_the_standings_and_boards_without_cards(server):
    tournament = Tournament(server, 2).organise("start")
    topics = f"tournament:{tournament.id}", f"boards:{tournament.id}"
    with Follower(server, *topics) as watcher:
        assert watcher.first[topics[1]]["data"]["boards"][0]["awaited"] == ["white", "black"]
        match = tournament.match(tournament.round(1)[0])
        match.play("pass pass pass")
        frame = watcher.until(
            lambda frame: frame["topic"] == topics[1] and frame["data"]["boards"][0]["turn_number"] == 2
        )
        assert frame["data"]["boards"][0].keys() == {
            "id",
            "board",
            "traitor",
            "turn_number",
            "awaited",
            "clock",
            "forfeit_at",
        }
        ok(match.post("white", "resign"))
        watcher.until(lambda frame: frame["data"].get("status") == "over")


def test_exports(server):
    tournament = Tournament(server, 3)
    ok(tournament.players[0].request("PATCH", "/api/me", json={"name": "=1+1"}))
    tournament.organise("start").play_round(1)
    tournament.match(tournament.round(2)[0])
    text = server.http.get(f"{tournament.path}/table.csv").content.decode("utf-8-sig")
    assert [row[:-1] for row in csv.reader(text.splitlines())][:3] == [
        ["row", "rank", "name", "points", "sonneborn_berger", "withdrawn", "round_1", "round_2"],
        ["1", "1", "Owl", "1", "0", "", "3w1", "2b"],
        ["2", "2", "'=1+1", "0", "0", "", "bye", "1w"],
    ]
    [line] = server.http.get(f"{tournament.path}/records.jsonl").text.splitlines()
    assert verify(read_record(line.encode())).proven


def test_only_public_ones_are_listed_and_creating_can_be_repeated(server):
    host = Player.create(server)
    made = [
        ok(host.post("/api/tournaments", **SETTINGS, token=token * 22, public=token == "b"))["id"]
        for token in "aab"
    ]
    assert made[0] == made[1] != made[2]
    listed = {each["id"] for each in ok(server.http.get("/api/tournaments"))["public"]}
    assert listed & set(made) == {made[2]}
    assert {each["id"] for each in ok(host.get("/api/tournaments"))["mine"]} == set(made)
    assert refusal(server.http.post("/api/tournaments", json=SETTINGS)) == (401, "no_key")
    assert refusal(host.post(f"/api/tournaments/{made[0]}/start")) == (409, "too_few_players")
    assert refusal(server.http.get("/api/tournaments/%00")) == (404, "not_found")


@pytest.mark.parametrize(
    "bad",
    [
        {"name": " "},
        {"clock": None},
        {"rounds": 3},
        {"system": "swiss", "double": True},
        {"system": "swiss", "rounds": 0},
        {"pause": 3601},
        {"options": {"saving": -1}},
        {"rated": True, "options": {"saving": 4}},
    ],
)
def test_bad_settings_are_refused(server, bad):
    assert refusal(Player.create(server).post("/api/tournaments", **SETTINGS | bad)) == (
        422,
        "invalid_request",
    )


def test_a_round_robin_takes_24_and_a_withdrawal_frees_a_seat(server):
    tournament = Tournament(server, 24)
    assert refusal(tournament.post(tournament.newcomer(), "join")) == (409, "tournament_full")
    ok(tournament.post(tournament.players[1], "join"))
    ok(tournament.post(tournament.players[0], "withdraw"))
    ok(tournament.post(tournament.players[-1], "join"))
    assert [each["id"] for each in tournament.view()["players"]] == [
        each.id for each in tournament.players[1:]
    ]


def test_two_entrants_cannot_merge_but_a_tournament_follows_any_other_merge(each_server):
    tournament = Tournament(each_server, 2)
    (fox, owl), outsider = tournament.players, Player.create(each_server)

    def merge(kept, merged):
        body = {"code": ok(kept.post("/api/me/codes"))["code"], "key": merged.key, "merge": True}
        return each_server.http.post("/api/me/devices", json=body)

    assert refusal(merge(fox, owl)) == (409, "cannot_merge")
    ok(merge(outsider, owl))
    ok(merge(fox, tournament.organiser))
    ok(tournament.post(fox, "start"))
    assert [each["id"] for each in tournament.view()["players"]] == [fox.id, outsider.id]
