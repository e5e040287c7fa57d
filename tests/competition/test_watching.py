"""Anyone can watch the public games that run, and no others."""

from app.competition.watching import MAX_WATCHED
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import ok
from tests.support.players import Follower, Player
from tests.support.tournaments import Tournament

SLOW = {"clock": {"days": 3}}


def watched(server, player=None):
    return ok((player or server.http).get("/api/watch"))["games"]


def ids_of(games):
    return [game["id"] for game in games]


def test_public_games_and_tournaments_are_followed_live_and_show_no_hand(start_server, database_url):
    server = start_server(database_url=database_url)
    fox, owl = Player.create(server), Player.create(server, "Owl")
    fox.play(owl)
    fox.invite(public=True, **SLOW)
    slow = fox.play(owl, public=True, **SLOW)
    private, public = (Tournament(server, 2, public=each).organise("start") for each in (False, True))
    _, paired = (each.match(each.round(1)[0]) for each in (private, public))

    games = watched(server)
    assert [(game["id"], game.get("tournament")) for game in games] == [
        (paired.id, "Club night"),
        (slow.id, None),
    ]
    assert "hand" not in str(games) and "seed" not in str(games)
    with Follower(server, "watch") as follower:
        slow.play("P@e2")
        follower.until(lambda frame: frame["data"]["games"][1]["board"].get("e2") == "P")
        ok(slow.post("white", "resign"))
        follower.until(lambda frame: ids_of(frame["data"]["games"]) == [paired.id])


def test_a_block_a_suspension_and_a_closed_lobby_hide_games(start_server):
    server = start_server(env=ADMIN_ON)
    admin = AdminClient(server)
    fox, owl, elk, yak = (Player.create(server, name) for name in ("Fox", "Owl", "Elk", "Yak"))
    foxes, elks = fox.play(owl, public=True, **SLOW), elk.play(owl, public=True, **SLOW)
    with yak.follow("watch") as follower:
        ok(fox.request("PUT", f"/api/me/blocks/{yak.id}"))
        follower.until(lambda frame: ids_of(frame["data"]["games"]) == [elks.id])
    assert ids_of(watched(server, yak)) == [elks.id]
    ok(admin.handle(elk, "suspend", note="Spam"))
    assert ids_of(watched(server)) == [foxes.id]
    admin.switch("lobby_closed", True)
    assert watched(server) == []


def test_a_large_tournament_leaves_room_for_the_lobby(start_server):
    server = start_server()
    lone = Player.create(server).play(Player.create(server), public=True, clock={"initial": 600})
    large = Tournament(server, 2 * MAX_WATCHED + 2, system="swiss", public=True).organise("start")
    for pairing in large.round(1):
        large.match(pairing)
    games = watched(server)
    assert len(games) == MAX_WATCHED and lone.id in ids_of(games)
