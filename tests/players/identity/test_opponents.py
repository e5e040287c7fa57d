"""A player sees their past opponents, and whether they are online."""

from tests.support.matches import ok
from tests.support.players import Player
from tests.support.servers import wait_until


def opponents_of(player):
    return ok(player.get("/api/me/opponents"))["opponents"]


def names_for(player):
    return [each["name"] for each in opponents_of(player)]


def beat(winner, loser):
    match = winner.play(loser)
    match.resign_after_a_turn_each("black")
    return match


def test_those_who_are_online_come_first_and_then_the_latest(each_server):
    fox, owl, elk, yak = (Player.create(each_server, name) for name in ("Fox", "Owl", "Elk", "Yak"))
    for winner, loser in ((fox, owl), (owl, fox), (fox, owl), (elk, fox)):
        beat(winner, loser)
    fox.play(yak)
    ok(fox.invite(computer=1).post("white", "resign"))
    assert opponents_of(fox) == [
        {"id": elk.id, "name": "Elk", "results": {"wins": 0, "draws": 0, "losses": 1}},
        {"id": owl.id, "name": "Owl", "results": {"wins": 2, "draws": 0, "losses": 1}},
    ]
    with owl.follow("me"):
        wait_until(lambda: names_for(fox) == ["Owl", "Elk"])
        assert [each.get("online") for each in opponents_of(fox)] == [True, None]


def test_a_block_either_way_and_an_erasure_remove_an_opponent_and_hiding_a_game_does_not(server):
    fox, *others = (Player.create(server, name) for name in ("Fox", "Owl", "Elk", "Yak", "Bee"))
    owl, elk, _, bee = others
    matches = [beat(fox, each) for each in others]
    assert names_for(fox) == ["Bee", "Yak", "Elk", "Owl"]
    ok(fox.request("PUT", f"/api/me/blocks/{owl.id}"))
    ok(elk.request("PUT", f"/api/me/blocks/{fox.id}"))
    ok(fox.request("PATCH", f"/api/me/games/{matches[2].id}", json={"hidden": True}))
    ok(bee.request("DELETE", "/api/me"))
    assert names_for(fox) == ["Yak"]
    assert names_for(owl) == names_for(elk) == []


def test_whoever_plays_only_by_link_is_in_no_public_list(start_server):
    server = start_server()
    fox, owl = Player.create(server, "Fox"), Player.create(server, "Owl")
    beat(fox, owl)
    fox.play(owl)
    fox.invite()
    with fox.follow("me"):
        for path in ("lobby", "watch", "leaderboard", "tournaments"):
            assert "Fox" not in str(ok(server.http.get(f"/api/{path}")))
