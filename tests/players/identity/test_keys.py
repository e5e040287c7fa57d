"""A key proves a player, and opens their seats wherever a token would."""

import secrets

import httpx
import pytest

from tests.support.matches import Match, ok, refusal
from tests.support.players import Follower, Player
from tests.support.servers import wait_until


def test_making_a_player_can_be_repeated_and_only_the_public_part_is_shown(each_server):
    http, key = each_server.http, secrets.token_urlsafe(20)
    first, again = (
        http.post("/api/players", json={"name": "Elk", "key": key, "bot": True}) for _ in range(2)
    )
    public = {"id": first.json()["id"], "name": "Elk", "bot": True}
    assert (
        (first.status_code, first.json()) == (again.status_code, again.json()) == (201, public | {"key": key})
    )
    assert "set-cookie" not in first.headers
    assert ok(http.get(f"/api/players/{public['id']}")) == public
    assert ok(Player(each_server, "", key).get("/api/me")) == public
    assert refusal(http.get("/api/me")) == (401, "no_key")
    assert refusal(Player(each_server, "", "x" * 22).get("/api/me")) == (403, "bad_key")
    assert refusal(http.get("/api/players/%00")) == (404, "not_found")


def test_a_key_plays_its_seat_in_the_rematch_too_and_watches_elsewhere(each_server):
    fox, owl, elk = (Player.create(each_server, name) for name in ("Fox", "Owl", "Elk"))
    token = secrets.token_urlsafe(20)
    created = ok(fox.post("/api/games", color="white", token=token))
    assert "token" not in created
    assert ok(fox.post("/api/games", color="white", token=token)) == created
    match = Match(each_server, created["id"], {"white": fox.key, "body": token, "stranger": elk.key})
    assert refusal(match.get("body")) == (403, "bad_token")
    assert refusal(match.post("white", "join")) == (409, "own_game")
    assert ok(owl.post(f"/api/games/{match.id}/join")) == ok(owl.post(f"/api/games/{match.id}/join"))
    match.tokens["black"] = owl.key
    assert match.view()["players"] == {
        "white": {"id": fox.id, "name": "Fox"},
        "black": {"id": owl.id, "name": "Owl"},
    }
    assert match.view("stranger") == match.view()
    assert refusal(match.attempt("stranger", "pass")) == (401, "no_seat")
    with match.socket("white") as white:
        assert white.act("pass")["type"] == "ack"
    ok(match.post("white", "resign"))
    assert ok(match.get(None, "record"))["players"]["white"] == {"name": "Fox"}
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    rematch = match.view()["rematch"]["id"]
    assert ok(fox.get(f"/api/games/{rematch}"))["you"] == "black"
    assert [(row["id"], row["you"]) for row in owl.games()] == [(rematch, "white"), (match.id, "black")]


def test_a_watching_players_socket_gets_the_seat_that_they_take(server):
    owl, match = Player.create(server, "Owl"), Match.invite(server)
    match.tokens["black"] = owl.key
    with match.socket("black") as socket:
        assert "you" not in socket.view
        owl.join(match)
        socket.next("snapshot")
        assert socket.view == match.view("black")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_set_on_request_and_changes_nothing_from_another_site(server, scheme):
    own = {"Origin": server.url.replace("http", scheme)}
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        foreign = {"Origin": "https://elsewhere.example"}
        assert refusal(browser.post("/api/players", json={"cookie": True}, headers=foreign)) == (
            403,
            "bad_origin",
        )
        made = browser.post("/api/players", json={"name": "Fox", "cookie": True}, headers=own)
        pair, *flags = made.headers["set-cookie"].split("; ")
        assert {"HttpOnly", "SameSite=Lax"} <= set(flags)
        assert ("Secure" in flags) == (scheme == "https")
        assert made.json().keys() == {"id", "name"}
        browser.cookies.clear()
        browser.headers["Cookie"] = pair
        assert ok(browser.get("/api/me")) == made.json()
        assert ok(browser.post("/api/players", json={"cookie": True}, headers=own)) == made.json()
        assert refusal(browser.patch("/api/me", json={"name": "X"}, headers=foreign)) == (403, "bad_origin")
        assert refusal(browser.patch("/api/me", json={"name": "X"})) == (401, "no_key")
        assert ok(browser.patch("/api/me", json={"name": "Vixen"}, headers=own))["name"] == "Vixen"
        owl = Player.create(server, "Owl")
        assert ok(browser.get("/api/me", headers={"Authorization": f"Player {owl.key}"}))["id"] == owl.id
    for origin, kind in ((own["Origin"], "changed"), (None, "error")):
        with Follower(server, "me", origin=origin, additional_headers={"Cookie": pair}) as page:
            assert page.first["me"]["type"] == kind


def test_a_new_name_reaches_the_table_and_the_opponents_list(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    match = fox.play(owl)
    with match.socket("black") as table, owl.follow("me", "nonsense", f"me:{fox.id}") as page:
        assert [page.first[name]["error"]["code"] for name in ("nonsense", f"me:{fox.id}")] == [
            "not_found"
        ] * 2
        version = table.view["version"]
        ok(fox.request("PATCH", "/api/me", json={"name": "Vixen"}))
        table.until(lambda _: table.view["players"]["white"]["name"] == "Vixen")
        assert table.view["version"] == version
        assert page.receive() == {"type": "changed", "topic": "me"}


def test_the_rematch_of_an_old_game_has_the_new_name(server):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    old, *later = (fox.play(owl) for _ in range(4))
    for match in (old, *later):
        ok(match.post("white", "resign"))
        server.advance(0.01)
    ok(fox.request("PATCH", "/api/me", json={"name": "Vixen"}))
    assert [match.view()["players"]["white"]["name"] for match in (old, *later)] == ["Fox"] + ["Vixen"] * 3
    for color in ("white", "black"):
        ok(old.post(color, "rematch", answer="offer"))
    wait_until(lambda: fox.games()[0]["players"]["black"]["name"] == "Vixen")
