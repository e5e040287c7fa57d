"""Tests what the lobby lists, and how "Play anyone" pairs."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.matches import ok, refusal
from tests.support.players import Follower, Player
from tests.support.servers import wait_until
from tests.support.tournaments import Tournament


def parts_with(lobby, match):
    return [part for part in ("open", "playing") if match.id in (game["id"] for game in lobby[part])]


def listed_in(server, match):
    return parts_with(ok(server.http.get("/api/lobby")), match)


def test_a_live_invitation_is_listed_while_its_creator_has_any_socket(each_server):
    server = each_server
    fox, owl = Player.create(server), Player.create(server, "Owl")
    match, other = fox.invite(public=True, clock={"initial": 300}), fox.invite()
    with Follower(server, "lobby") as page:

        def expect(*parts):
            assert page.until(lambda frame: parts_with(frame["data"], match) == list(parts))
            assert listed_in(server, match) == list(parts)

        with match.socket():
            assert listed_in(server, match) == []
        with other.socket("white"):
            expect("open")
            (entry,) = (game for game in ok(fox.get("/api/lobby"))["open"] if game["id"] == match.id)
            assert entry["players"] == {"white": {"id": fox.id, "name": "Fox"}}
            assert entry["time_control"] == {"initial": 300, "increment": 0}
            assert listed_in(server, other) == []
        expect()
        owl.join(match)
        expect("playing")
        ok(match.post("white", "resign"))
        expect()


def test_only_public_games_are_listed_and_a_challenge_only_once_it_runs(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    days = {"clock": {"days": 3}}
    public, challenge = fox.invite(public=True, **days), fox.invite(public=True, opponent=owl.id, **days)
    unlisted = [fox.invite(**days), fox.invite(rated=True, **days), fox.invite(opponent=owl.id, **days)]
    assert [listed_in(server, each) for each in (public, challenge, *unlisted)] == [["open"], [], [], [], []]
    ok(public.post("white", "abort"))
    for match in (challenge, *unlisted):
        owl.join(match)
    assert [listed_in(server, each) for each in (public, challenge, *unlisted)] == [
        [],
        ["playing"],
        [],
        [],
        [],
    ]


def play_anyone(player, **terms):
    """Asks for a match and joins the game that is found, as the page does."""
    while "join" in (found := ok(player.post("/api/lobby/match", **terms))):
        joined = player.post(f"/api/games/{found['id']}/join")
        if joined.is_success:
            break
        assert refusal(joined) == (409, "game_full")
    return found["id"]


def test_play_anyone_takes_only_what_fits(start_server):
    server = start_server()
    fox, owl, elk, gone = (Player.create(server, name) for name in ("Fox", "Owl", "Elk", "Gone"))
    robot = Player.create(server, "Robot", bot=True)
    assert refusal(server.http.post("/api/lobby/match")) == (401, "no_key")
    gone.invite(public=True)
    server.advance(11)
    with fox.follow("me"):
        robot.invite(public=True)
        fox.invite(public=True, options={"saving": 4})
        rated = fox.invite(public=True, rated=True, clock={"initial": 180})
        days = fox.invite(public=True, clock={"days": 1})
        opened = play_anyone(owl, token="t" * 22)
        view = ok(owl.get(f"/api/games/{opened}"))
        assert (view["status"], view["public"]) == ("waiting", True)
        assert view["time_control"] == {"initial": 600, "increment": 10}
        assert play_anyone(owl) == opened
        assert play_anyone(elk) == opened
        assert play_anyone(owl, token="t" * 22) == opened
        assert play_anyone(elk, rated=True) == rated.id
        assert play_anyone(owl, clock={"days": 1}, color="white") != days.id
        assert play_anyone(elk, clock={"days": 1}, color="black") == days.id


def assert_all_meet(servers):
    players = [Player.create(servers[number % len(servers)]) for number in range(8)]
    with ThreadPoolExecutor(len(players)) as pool:
        for minutes in range(41, 46):
            pairs = players[:2] if minutes % 2 else players
            ids = pool.map(lambda player, m=minutes: play_anyone(player, clock={"initial": m * 60}), pairs)
            assert set(Counter(ids).values()) == {2}


def test_all_who_press_at_once_meet(server):
    assert_all_meet([server])


@pytest.mark.postgres
def test_two_processes_have_one_lobby(pair):
    first, second = pair
    assert_all_meet([first, second])
    robot = Player.create(second, "Robot", bot=True)
    match = robot.invite(public=True)
    with Follower(first, "lobby") as page, robot.follow("me"):
        lobby = page.until(lambda frame: parts_with(frame["data"], match))["data"]
        assert {"id": robot.id, "name": "Robot", "bot": True} in lobby["bots"]
    wait_until(lambda: not listed_in(first, match))


def test_fifty_at_one_address_all_play_and_leave_room_for_more_games(start_server, database_url):
    server = start_server(database_url=database_url, env={"GAMBLE_CHESS_RATE_LIMITS": "on"})
    players = [Player.create(server) for _ in range(50)]
    with ThreadPoolExecutor(len(players)) as pool:
        ids = Counter(pool.map(play_anyone, players))
    assert list(ids.values()) == [2] * 25
    assert {game["status"] for game in ok(server.http.get(f"/api/games?ids={','.join(ids)}"))["games"]} == {
        "playing"
    }
    for _ in range(200):
        ok(server.http.post("/api/games"))


def test_a_seeker_who_never_joins_holds_an_invitation_for_a_moment_only(start_server):
    server = start_server()
    fox, owl, elk = (Player.create(server, name) for name in ("Fox", "Owl", "Elk"))
    with fox.follow("me"):
        opened = play_anyone(fox)
        assert [ok(owl.post("/api/lobby/match"))["id"] for _ in range(2)] == [opened] * 2
        server.advance(6)
        assert play_anyone(elk) == opened


def test_a_timed_game_with_a_person_ends_the_search(each_server):
    fox, owl, elk = (Player.create(each_server, name) for name in ("Fox", "Owl", "Elk"))
    robot, live = Player.create(each_server, "Robot", bot=True), {"clock": {"initial": 1234}}
    search = play_anyone(fox, **live)
    slow = fox.invite(public=True, clock={"days": 11})
    fox.invite(computer=1, **live)
    fox.play(robot, **live)
    fox.play(owl)
    assert ok(fox.get(f"/api/games/{search}"))["status"] == "waiting"
    owl.play(fox, **live)
    assert refusal(elk.post(f"/api/games/{search}/join")) == (409, "game_over")
    wait_until(lambda: search not in [row["id"] for row in fox.games()])
    assert ok(fox.get(f"/api/games/{search}"))["result"] == {"reason": "aborted"}
    assert slow.view()["status"] == "waiting"
    ok(slow.post("white", "abort"))


def test_two_invitations_that_are_taken_at_once_seat_their_host_once(each_server):
    fox, *guests = (Player.create(each_server) for _ in range(3))
    invitations = [fox.invite(public=True, clock={"initial": seconds}) for seconds in (1235, 1236)]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda guest, each: guest.post(f"/api/games/{each.id}/join"), guests, invitations)
    assert sorted(answer.status_code for answer in answers) == [200, 409]


@pytest.mark.parametrize("game", ["by link", "in a tournament"])
def test_a_timed_game_ends_the_real_time_challenges_and_rematch_offers_too(server, game):
    cup, live = Tournament(server, 2), {"clock": {"initial": 1237}}
    (fox, owl), elk = cup.players, Player.create(server, "Elk")
    finished = fox.play(elk, **live)
    ok(finished.post("white", "resign"))
    ok(finished.post("white", "rematch", answer="offer"))
    offers = [fox.invite(opponent=elk.id, **live), fox.invite(public=True, **live)]
    slow, theirs = fox.invite(opponent=elk.id, clock={"days": 1}), elk.invite(opponent=fox.id, **live)
    with fox.follow("me"):
        cup.organise("start") if game == "in a tournament" else fox.play(owl, **live)
        wait_until(lambda: "offered_by" not in finished.view()["rematch"])
        wait_until(lambda: all(each.view()["status"] == "over" for each in offers))
    assert slow.view()["status"] == theirs.view()["status"] == "waiting"
