"""Plays rated games on a running server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.competition.ratings.glicko import COMPUTER_RATINGS, Rating
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok, refusal
from tests.support.players import Follower, Player
from tests.support.servers import wait_until

RATED = {"rated": True, "clock": {"initial": 600}}


def rating_of(player):
    return ok(player.get(f"/api/players/{player.id}")).get("rating")


def counted(match):
    def changes():
        return {
            color: each["change"]
            for color, each in ok(match.get(None, "ratings"))["ratings"].items()
            if "change" in each
        }

    return wait_until(changes)


def beat(winner, loser):
    match = winner.play(loser, **RATED)
    match.resign_after_a_turn_each(match.color_of(loser))
    counted(match)
    return match


def test_a_rated_result_moves_both_ratings_and_nothing_else_does(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    casual, aborted = fox.play(owl, clock=RATED["clock"]), fox.play(owl, **RATED)
    ok(casual.post("white", "resign"))
    ok(aborted.post("white", "abort"))
    assert refusal(casual.get(None, "ratings")) == (409, "not_rated")
    assert rating_of(fox) is None
    match = fox.play(owl, **RATED)
    with Follower(each_server, f"ratings:{match.id}") as table:
        for _ in range(2):
            match.resign_after_a_turn_each(match.color_of(owl))
        shown = table.receive()["data"]["ratings"][match.color_of(fox)]
    assert shown == {"value": 1662, "provisional": True, "change": 162}
    assert (rating_of(fox), rating_of(owl)["value"]) == ({"value": 1662, "provisional": True}, 1338)
    assert [row.get("rating_change") for row in owl.games()] == [-162, None, None]
    history = ok(fox.get(f"/api/players/{fox.id}/ratings"))
    assert (history["games"], [point["value"] for point in history["history"]]) == (1, [1662])
    assert match.id not in str(history)


def test_withdrawing_invitations_until_white_comes_up_works_only_twice(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    for _ in range(2):
        while "black" in (match := fox.invite(**RATED)).tokens:
            ok(match.post("black", "abort"))
        owl.join(match).resign_after_a_turn_each("black")
        counted(match)
    for player, color in ((fox, "black"), (owl, "white")):
        assert {ok(player.post("/api/games", **RATED))["color"] for _ in range(10)} == {color}


def test_a_lone_player_earns_a_rating_against_the_computer(server):
    fox = Player.create(server)
    match = fox.invite(computer=1, **RATED)
    ok(match.post(match.color_of(fox), "resign"))
    expected = round(Rating().after([(COMPUTER_RATINGS[1], 0)]).value)
    assert counted(match) == {match.color_of(fox): expected - 1500}
    assert {"level": 1, "value": 1087} in ok(fox.get("/api/leaderboard"))["computer"]


@pytest.mark.complete
def test_the_leaderboard_ranks_established_ratings_until_they_are_unsure_again(start_server):
    server = start_server()
    fox, owl, elk = (Player.create(server, name) for name in ("Fox", "Owl", "Elk"))

    def names():
        board = ok(fox.get("/api/leaderboard"))
        return [[each["name"] for each in board[part]] for part in ("players", "provisional")]

    for _ in range(8):
        beat(owl, fox)
        beat(fox, owl)
    beat(elk, owl)
    assert "provisional" not in rating_of(fox)
    assert names()[0] == []
    for level in (1, 2):
        match = fox.invite(computer=level, **RATED)
        ok(match.post(match.color_of(fox), "resign"))
        counted(match)
    assert names() == [["Fox"], ["Elk", "Owl"]]
    server.advance(2 * 365 * 24 * 3600)
    assert names() == [[], ["Elk", "Owl", "Fox"]]
    assert rating_of(fox)["provisional"]


def test_a_kill_between_the_result_and_its_counting_loses_and_doubles_nothing(start_server):
    server = start_server()
    fox, owl = Player.create(server), Player.create(server, "Owl")

    def run_sql(statement):
        with closing(sqlite3.connect(server.folder / "games.db", isolation_level=None)) as database:
            database.execute(statement)

    match = fox.play(owl, **RATED)
    run_sql("CREATE TRIGGER hold BEFORE INSERT ON rated_results BEGIN SELECT RAISE(ABORT, ''); END")
    match.resign_after_a_turn_each(match.color_of(owl))
    server.kill()
    run_sql("DROP TRIGGER hold")
    server.start()
    counted(match)
    server.restart()
    beat(Player.create(server), Player.create(server))
    assert (rating_of(fox)["value"], ok(fox.get(f"/api/players/{fox.id}/ratings"))["games"]) == (1662, 1)


def test_three_aborts_a_day_even_at_once_and_withdrawing_is_free(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    for _ in range(4):
        invitation = fox.invite(**RATED)
        ok(invitation.post(invitation.color_of(fox), "abort"))
    matches = [fox.play(owl, **RATED) for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(lambda match: match.post(match.color_of(fox), "abort"), matches))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 409, 409]
    for match, answer in zip(matches, answers, strict=True):
        if answer.is_success:
            ok(match.post(match.color_of(fox), "abort"))
        else:
            assert refusal(answer) == (409, "cannot_abort")
            ok(match.post(match.color_of(owl), "abort"))
    ok(fox.play(owl).post("white", "abort"))
    assert rating_of(fox) is None


def test_not_playing_the_first_turn_is_an_abort_and_past_the_limit_a_loss(start_server):
    server = start_server()
    fox, owl = Player.create(server), Player.create(server, "Owl")

    def stalled_by_fox():
        match = owl.play(fox, **RATED)
        if match.color_of(fox) == "black":
            match.play("pass pass pass")
        return match

    def result_after_four_minutes(match):
        server.advance(241)
        return wait_until(lambda: match.view().get("result"))

    played, first = fox.play(owl, **RATED), stalled_by_fox()
    played.play("pass " * 6)
    server.sleep(3600)
    assert first.view()["status"] == "playing"
    assert result_after_four_minutes(first) == {"reason": "aborted"}
    assert played.view()["status"] == "playing"
    for color in ("white", "black"):
        ok(played.post(color, "draw", answer="offer"))
    for _ in range(2):
        assert result_after_four_minutes(stalled_by_fox()) == {"reason": "aborted"}
    fourth = stalled_by_fox()
    assert result_after_four_minutes(fourth) == {"reason": "timeout", "winner": fourth.color_of(owl)}
    assert counted(fourth)[fourth.color_of(fox)] < 0
    server.advance(24 * 3600)
    assert result_after_four_minutes(stalled_by_fox()) == {"reason": "aborted"}


def test_voiding_leaves_ratings_as_if_the_game_had_not_been_played(start_server, database_url):
    server = start_server(database_url=database_url, env=ADMIN_ON)
    admin = AdminClient(server)
    fox, owl, elk = (Player.create(server, name) for name in ("Fox", "Owl", "Elk"))
    first, second = beat(fox, owl), beat(fox, elk)
    elks = rating_of(elk)
    assert refusal(admin.take(Match.start(server), "void")) == (409, "not_rated")
    assert "(+162)" in admin.page(f"/games/{first.id}").text
    assert admin.submit(f"/games/{first.id}/void").status_code == 303
    assert "/void" not in admin.page(f"/games/{first.id}").text
    ok(admin.take(first, "void"))
    assert (rating_of(fox)["value"], rating_of(owl), rating_of(elk)) == (1662, None, elks)
    assert ok(first.get(None, "ratings"))["voided"] and first.view()["voided"] and owl.games()[0]["voided"]
    assert admin.audit(first) == [("void", {})]
    ok(admin.take(second, "delete"))
    assert rating_of(elk) == elks
    ok(admin.take(second, "void"))
    assert rating_of(fox) is rating_of(elk) is None


def test_a_merge_of_equals_keeps_the_codes_rating_and_the_challenges_and_an_erasure_the_opponents(server):
    fox, twin, owl = (Player.create(server, name) for name in ("Fox", "Twin", "Owl"))
    beat(fox, Player.create(server))
    beat(owl, twin)
    challenge, owls = owl.invite(opponent=twin.id), rating_of(owl)
    code = ok(fox.post("/api/me/codes"))["code"]
    ok(server.http.post("/api/me/devices", json={"code": code, "key": twin.key, "merge": True}))
    assert ok(twin.get("/api/me"))["rating"]["value"] == 1662
    assert challenge.view()["opponent"]["id"] == fox.id
    ok(fox.request("DELETE", "/api/me"))
    assert "Twin" not in str(challenge.view()) and fox.id not in str(challenge.view())
    assert (challenge.view()["status"], rating_of(owl)) == ("over", owls)
    assert fox.id not in owl.get("/api/leaderboard").text


def test_a_game_that_ends_before_both_have_played_costs_the_loser_and_gains_nobody_anything(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    drawn, resigned = fox.play(owl, **RATED), fox.play(owl, **RATED)
    for color in ("white", "black"):
        ok(drawn.post(color, "draw", answer="offer"))
    resigned.play("pass pass pass")
    ok(resigned.post(resigned.color_of(owl), "resign"))
    assert counted(resigned) == {resigned.color_of(owl): -162}
    assert rating_of(fox) is None and ok(owl.get(f"/api/players/{owl.id}/ratings"))["games"] == 1


@pytest.mark.complete
@pytest.mark.parametrize("offer", ["challenge", "link", "rematch"])
def test_an_offer_that_is_accepted_while_its_maker_is_away_lapses_at_no_cost(start_server, offer):
    server = start_server()
    fox, owl = Player.create(server), Player.create(server, "Owl")

    def accepted():
        if offer != "rematch":
            return owl.join(fox.invite(**RATED, opponent=owl.id if offer == "challenge" else None))
        earlier = fox.play(owl, **RATED)
        for color in ("white", "black"):
            ok(earlier.post(color, "draw", answer="offer"))
        for player in (fox, owl):
            ok(earlier.post(earlier.color_of(player), "rematch", answer="offer"))
        tokens = {"white": earlier.tokens["black"], "black": earlier.tokens["white"]}
        return Match(server, earlier.view()["rematch"]["id"], tokens)

    def left_waiting(*, looks):
        match = accepted()
        if match.color_of(fox) == "black":
            match.play("pass pass pass")
        if looks:
            match.socket(match.color_of(fox)).close()
            wait_until(lambda: not ok(match.get(None, "presence"))[match.color_of(fox)]["online"])
        server.advance(241)
        return wait_until(lambda: match.view().get("result"))["reason"]

    assert [left_waiting(looks=each) for each in (False, True, True, True, False)] == ["aborted"] * 5
    assert rating_of(fox) is None
    assert left_waiting(looks=True) == "timeout"


def test_nobody_who_has_seen_the_game_is_excused(start_server):
    server = start_server(env={"GAMBLE_CHESS_COMPUTER_PACE": "0"})
    fox, owl = Player.create(server), Player.create(server, "Owl")
    for opponent in ("computer", "computer", "person"):
        match = fox.invite(computer=1, **RATED) if opponent == "computer" else fox.play(owl, **RATED)
        if opponent == "person":
            match.play("pass " * (1 if match.color_of(fox) == "white" else 4))
        wait_until(lambda match=match: match.view()["actor"] == match.color_of(fox))
        server.advance(241)
        wait_until(lambda match=match: match.view().get("result"))
    match = fox.play(owl, **RATED)
    assert refusal(match.post(match.color_of(fox), "abort")) == (409, "cannot_abort")


@pytest.mark.parametrize("answer", ["offer", "accept"])
def test_a_borrowed_seat_cannot_stake_its_players_rating_on_a_rematch(server, answer):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    match = beat(fox, owl)
    match.tokens["link"] = ok(fox.post(f"/api/games/{match.id}/link"))["token"]
    for asker in ("link", match.color_of(owl))[:: 1 if answer == "offer" else -1]:
        ok(match.post(asker, "rematch", answer="offer"))
    assert "rated" not in Match(server, match.view()["rematch"]["id"], {}).view()


@pytest.mark.parametrize("code_is_from", ["the rated player", "the fresh browser"])
def test_a_merge_keeps_the_name_that_exists_and_the_rating_with_more_games(each_server, code_is_from):
    fox, fresh, owl = (Player.create(each_server, name) for name in ("Fox", "", "Owl"))
    beat(owl, fresh)
    won = [beat(fox, owl) for _ in range(2)]
    rating, running = rating_of(fox), fresh.play(owl)
    kept, merged = (fox, fresh) if code_is_from == "the rated player" else (fresh, fox)
    code = ok(kept.post("/api/me/codes"))["code"]
    answer = ok(
        each_server.http.post("/api/me/devices", json={"code": code, "key": merged.key, "merge": True})
    )
    assert (answer["id"], answer["name"], answer["rating"]) == (kept.id, "Fox", rating)
    assert running.view()["players"]["white"] == {"id": kept.id, "name": "Fox"}
    assert {row["id"] for row in kept.games() if "rating_change" in row} == {each.id for each in won}
    beat(kept, owl)
    assert ok(kept.get(f"/api/players/{kept.id}/ratings"))["games"] == 3


def test_the_admins_new_link_unrates_a_game_and_the_admin_is_told_first(start_server):
    server = start_server(env=ADMIN_ON)
    admin, fox, owl = AdminClient(server), Player.create(server), Player.create(server, "Owl")
    finished, match = beat(fox, owl), fox.play(owl, **RATED)
    for each, warned in ((finished, False), (match, True)):
        assert ("becomes unrated" in admin.page(f"/games/{each.id}/seat-link?seat=white").text) == warned
        ok(admin.take(each, "seat-link", seat="white"))
    assert "rated" not in match.view() and "opening_due" not in match.view() and finished.view()["rated"]
    assert refusal(match.get(None, "ratings")) == (409, "not_rated")
    assert admin.find(rated="true") == [finished.id]
