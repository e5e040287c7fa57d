"""Tests codes, merging, recovery, removal, and seats that change hands."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, closed_with, ok, refusal
from tests.support.players import Player


def redeem(server, code, **body):
    return server.http.post("/api/me/devices", json={"code": code, **body})


def code_of(player):
    return ok(player.post("/api/me/codes"))["code"]


def test_a_code_adds_one_device_within_ten_minutes_and_can_be_repeated(each_server):
    fox, key = Player.create(each_server), secrets.token_urlsafe(20)
    code, late = code_of(fox), code_of(fox)
    assert ok(each_server.http.post("/api/codes/check", json={"code": code})) == {"id": fox.id, "name": "Fox"}
    assert ok(redeem(each_server, code, key=fox.key))["id"] == fox.id
    first = ok(redeem(each_server, code, key=key))
    assert ok(Player(each_server, "", key).get("/api/me"))["id"] == first["id"] == fox.id
    each_server.advance(601)
    assert ok(redeem(each_server, code, key=key)) == first
    for wrong in (code, late, "", "\0"):
        assert refusal(redeem(each_server, wrong)) == (403, "bad_code")
    listed = ok(fox.get("/api/me/devices"))["devices"]
    assert [(each["added_by"], each.get("current")) for each in listed] == [("code", None), ("first", True)]
    ok(fox.request("DELETE", f"/api/me/devices/{listed[0]['id']}"))
    assert refusal(redeem(each_server, code, key=key)) == (403, "bad_code")


def test_a_merge_asks_first_and_brings_games_devices_and_sockets(each_server):
    fox, guest, owl = (Player.create(each_server, name) for name in ("Fox", "Guest", "Owl"))
    tablet = guest.add_device()
    running, hidden, shared = guest.play(owl), guest.play(owl), fox.play(guest)
    ok(hidden.post("black", "resign"))
    ok(guest.request("PATCH", f"/api/me/games/{hidden.id}", json={"hidden": True}))
    code = code_of(fox)
    assert refusal(redeem(each_server, code, key=guest.key)) == (409, "must_merge")
    assert refusal(redeem(each_server, code, key=guest.key, merge=True)) == (409, "cannot_merge")
    assert ok(guest.get("/api/me"))["id"] == guest.id
    ok(shared.post("black", "resign"))
    with running.socket("white") as table:
        assert ok(redeem(each_server, code, key=guest.key, merge=True))["id"] == fox.id
        table.until(lambda _: table.view["players"]["white"] == {"id": fox.id, "name": "Fox"})
        assert table.act("pass")["type"] == "ack"
    assert ok(tablet.get("/api/me")) == {"id": fox.id, "name": "Fox"}
    assert [(row["id"], row["you"]) for row in fox.games()] == [(running.id, "white"), (shared.id, "white")]
    assert [row["id"] for row in fox.games(hidden=True)] == [hidden.id]
    assert shared.view()["players"]["black"] == {"name": "Guest"}
    assert ok(owl.get(f"/api/players/{fox.id}/results"))["against_you"] == {
        "wins": 1,
        "draws": 0,
        "losses": 0,
    }
    assert refusal(owl.get(f"/api/players/{guest.id}")) == (404, "not_found")


def test_a_recovery_link_outlives_all_devices_until_it_is_replaced(server):
    fox = Player.create(server)
    old, new = (ok(fox.post("/api/me/recovery"))["code"] for _ in range(2))
    ok(fox.post("/api/me/recovery", code=new))
    assert refusal(Player.create(server).post("/api/me/recovery", code=new)) == (422, "invalid_request")
    ok(fox.request("DELETE", f"/api/me/devices/{fox.device_id}"))
    assert refusal(redeem(server, old)) == (403, "bad_code")
    assert [ok(redeem(server, new))["id"] for _ in range(2)] == [fox.id] * 2


def check_removal(one, other):
    """The device is removed through `one`, while its sockets are on `other`."""
    fox, owl = Player.create(one), Player.create(one, "Owl")
    phone, match = fox.add_device().on(other), fox.play(owl)
    link, code = ok(phone.post(f"/api/games/{match.id}/link")), code_of(phone)
    assert ok(phone.post(f"/api/games/{match.id}/link")) == link
    there = Match(other, match.id, {"key": phone.key, "link": link["token"], "laptop": fox.key})
    assert there.view("link")["you"] == "white"
    assert refusal(other.http.get("/api/me", headers=there.headers("link"))) == (401, "no_key")
    path = f"/api/me/devices/{phone.device_id}"
    assert refusal(owl.request("DELETE", path)) == (404, "not_found")
    with (
        there.socket("key") as by_key,
        there.socket("link") as by_link,
        phone.follow("me") as page,
        there.socket("laptop") as laptop,
    ):
        assert ok(fox.request("DELETE", path)) == ok(fox.request("DELETE", path))
        assert [closed_with(each) for each in (by_key, by_link, page)] == [4403] * 3
        assert laptop.act("pass")["type"] == "ack"
    assert refusal(there.get("key")) == (403, "bad_key")
    assert refusal(there.get("link")) == (403, "bad_token")
    assert refusal(redeem(other, code)) == (403, "bad_code")


def test_a_removed_device_loses_its_key_sockets_links_and_codes(server):
    check_removal(server, server)


def test_two_processes_share_removals_topics_and_codes(pair):
    first, other = pair
    check_removal(first, other)
    fox = Player.create(first)
    with fox.on(other).follow("me") as page:
        fox.invite()
        assert page.receive() == {"type": "changed", "topic": "me"}
    code = code_of(fox)
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda server: redeem(server, code), [first, other] * 2))
    assert sorted(answer.status_code for answer in answers) == [200, 403, 403, 403]


def test_a_tokens_seat_moves_over_with_its_rematches(each_server):
    fox, elk, match = Player.create(each_server), Player.create(each_server, "Elk"), each_server.match()
    ok(match.post("white", "resign"))
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))

    def take(player, token):
        return player.post("/api/me/seats", game=match.id, token=token)

    assert ok(take(fox, match.tokens["white"])) == ok(take(fox, match.tokens["white"]))
    assert [row["you"] for row in fox.games()] == ["black", "white"]
    assert match.view("white")["players"]["white"]["id"] == fox.id
    assert refusal(take(fox, match.tokens["black"])) == (409, "own_game")
    assert refusal(take(elk, match.tokens["white"])) == (409, "seat_taken")
    assert refusal(take(elk, "x" * 22)) == (403, "bad_token")


def test_the_admins_new_link_detaches_the_player(start_server):
    server = start_server(env=ADMIN_ON)
    fox = Player.create(server)
    match = fox.play(Player.create(server, "Owl"))
    match.tokens["link"] = ok(fox.post(f"/api/games/{match.id}/link"))["token"]
    with match.socket("white") as table:
        ok(AdminClient(server).take(match, "seat-link", seat="white"))
        table.next("snapshot")
        assert "you" not in table.view and "id" not in table.view["players"]["white"]
    assert refusal(match.get("link")) == (403, "bad_token")
    assert fox.games() == []
