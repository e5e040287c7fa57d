"""Tests reports, blocks, sanctions and switches, from the player's request to the admin's."""

import secrets

import pytest

from tests.support.admins import ADMIN_ON, AdminClient, tables_with
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until

DAYS = {"clock": {"days": 3}}


def say(match, color, text="hello"):
    return match.post(color, "chat", id=secrets.token_hex(4), text=text)


def texts(match):
    return [event.get("text") for event in match.events() if event["type"] == "chat"]


def audited(admin, player):
    return [entry["action"] for entry in ok(admin.get(f"players/{player.id}"))["audit"]][::-1]


def listed(server):
    return [game["id"] for game in ok(server.http.get("/api/lobby"))["open"]]


def test_a_report_waits_with_its_chat_until_it_is_dealt_with(admin, fox, owl):
    match = fox.play(owl)
    ok(say(match, "black", "<b>rude"))
    assert refusal(match.post(None, "report", text="x")) == (401, "no_seat")
    assert refusal(match.post("white", "report", text=" ")) == (422, "invalid_request")
    for _ in range(2):
        ok(match.post("white", "report", text="<i>Insults"))

    def queue(**query):
        return [each for each in ok(admin.get("reports", **query))["reports"] if each["game"] == match.id]

    (report,) = queue()
    assert (report["text"], report["reported_id"], report["chat"][0]["text"]) == (
        "<i>Insults",
        owl.id,
        "<b>rude",
    )
    assert admin.find(reported="open", player_id=owl.id) == [match.id]
    for path in (
        f"/reports?after={report['id'] - 1}".removesuffix("?after=0"),
        f"/players/{owl.id}",
        f"/games/{match.id}",
    ):
        page = admin.page(path).text
        assert "&lt;i&gt;Insults" in page and "<i>" not in page and "<b>rude" not in page
    for _ in range(2):
        ok(admin.api.post(f"/admin/api/reports/{report['id']}/close", json={"confirm": True}))
    assert queue() == [] and match.id not in admin.find(reported="open")
    assert len(queue(status="closed")) == 1 and match.id in admin.find(reported="ever")
    ok(admin.api.post(f"/admin/api/reports/{report['id']}/reopen", json={"confirm": True}))
    assert [action for action, _ in admin.audit(match)] == ["reopen_report", "close_report"]
    ok(admin.take(match, "delete"))
    assert queue()[0]["game_deleted"]
    assert all(
        f"/games/{match.id}" not in admin.page(path).text for path in ("/reports", f"/players/{owl.id}")
    )


def test_a_seat_cannot_flood_the_queue(admin):
    match = admin.server.match()
    for number in range(10):
        ok(match.post("black", "report", text=str(number)))
    assert refusal(match.post("black", "report", text="more")) == (409, "reports_full")


def test_a_block_stops_challenges_chat_rematches_and_the_lobby_both_ways(admin, fox, owl):
    match, challenge = fox.play(owl), owl.invite(opponent=fox.id)
    invitation = fox.invite(public=True, color="random", clock={"days": 13})
    earlier = fox.play(owl)
    ok(earlier.post("black", "resign"))
    ok(earlier.post("black", "rematch", answer="offer"))
    ok(fox.request("PUT", f"/api/me/blocks/{owl.id}"))
    assert challenge.view()["declined"] and "offered_by" not in earlier.view()["rematch"]
    assert [each["name"] for each in ok(fox.get("/api/me/restrictions"))["blocks"]] == ["Owl"]
    assert ok(owl.get("/api/me/restrictions"))["blocks"] == []
    ok(match.post("white", "resign"))
    for color, one, other in (("white", fox, owl), ("black", owl, fox)):
        assert refusal(say(match, color)) == (409, "chat_off")
        assert refusal(match.post(color, "rematch", answer="offer")) == (403, "unreachable")
        assert refusal(one.post("/api/games", opponent=other.id)) == (403, "unreachable")
    assert refusal(owl.post(f"/api/games/{invitation.id}/join")) == (403, "unreachable")
    assert ok(owl.post("/api/lobby/match", clock={"days": 13}))["id"] != invitation.id
    ok(fox.request("DELETE", f"/api/me/blocks/{owl.id}"))
    ok(say(match, "black"))
    owl.join(invitation)


def test_a_suspension_covers_keys_tokens_and_a_merge_until_it_is_lifted(admin, fox, owl):
    match, invitation = admin.server.match(), owl.invite(public=True, **DAYS)
    ok(owl.post("/api/me/seats", game=match.id, token=match.tokens["white"]))
    assert invitation.id in listed(admin.server)
    for _ in range(2):
        ok(admin.handle(owl, "suspend", note="Spam", days=2))
    assert invitation.id not in listed(admin.server)
    answers = [owl.post("/api/games"), owl.post("/api/games", computer=1), say(match, "white")]
    answers += [
        owl.post(f"/api/games/{fox.invite().id}/join"),
        owl.request("PATCH", "/api/me", json={"name": "x"}),
    ]
    match.play("P@e2")
    ok(match.post("white", "resign"))
    answers.append(match.post("white", "rematch", answer="offer"))
    assert {refusal(answer) for answer in answers} == {(403, "suspended")}
    assert answers[0].json()["error"]["params"]["note"] == "Spam"
    ok(say(match, "black"))

    fresh = Player.create(admin.server, "Fresh")
    code = ok(fresh.post("/api/me/codes"))["code"]
    ok(admin.server.http.post("/api/me/devices", json={"code": code, "key": owl.key, "merge": True}))
    assert refusal(fresh.post("/api/games")) == (403, "suspended")
    assert [each["id"] for each in ok(admin.get("players", q="FRESH", sanctioned="true"))["players"]] == [
        fresh.id
    ]
    ok(admin.handle(fresh, "lift", kind="suspension"))
    ok(say(match, "white"))
    assert audited(admin, fresh) == ["suspension", "lift_suspension"]


def test_the_admins_name_reaches_every_preview_and_holds(admin, fox):
    rude = Player.create(admin.server, f"Rude{secrets.token_hex(4)}")
    name, matches = ok(rude.get("/api/me"))["name"], [rude.play(fox) for _ in range(6)]
    for match in matches:
        ok(match.post("white", "resign"))
    assert admin.submit(f"/players/{rude.id}/rename", name="Guest").status_code == 303
    assert all(name not in admin.server.http.get(f"/g/{match.id}").text for match in matches)
    assert tables_with(admin.server.database_url, name) == {"audit"}
    assert rude.invite(name=name).view()["players"]["white"]["name"] == "Guest"
    assert refusal(rude.request("PATCH", "/api/me", json={"name": name})) == (403, "name_locked")
    ok(admin.handle(rude, "lift", kind="name"))
    ok(rude.request("PATCH", "/api/me", json={"name": "Polite"}))
    assert audited(admin, rude) == ["rename", "lift_name"]


def test_all_messages_and_invitations_go_at_once_and_messages_can_return(admin, fox, owl):
    matches = [owl.play(fox) for _ in range(2)]
    for match in matches:
        for color, text in (("white", "one"), ("black", "stop"), ("white", "two")):
            ok(say(match, color, text))
    ok(admin.take(matches[0], "remove-message", message=matches[0].events()[-1]["n"]))
    own, foreign = [owl.invite(), owl.invite(opponent=fox.id)], fox.invite(opponent=owl.id)
    assert [ok(admin.handle(owl, "remove-messages"))["games"] for _ in range(2)] == [2, 0]
    assert [texts(match) for match in matches] == [[None, "stop", None]] * 2
    assert [ok(admin.handle(owl, "restore-messages"))["games"] for _ in range(2)] == [2, 0]
    assert [texts(match) for match in matches] == [["one", "stop", None], ["one", "stop", "two"]]
    assert [ok(admin.handle(owl, "remove-invitations", note="Spam"))["games"] for _ in range(2)] == [2, 0]
    assert [each.view()["status"] for each in (*own, foreign, *matches)] == [
        "over",
        "over",
        "waiting",
        "playing",
        "playing",
    ]
    assert audited(admin, owl) == ["remove_messages", "restore_messages", "remove_invitations"]
    assert admin.details(matches[0])["check"]["ok"]
    assert "Removed all messages, in 2 games" in admin.page("/audit").text


def test_an_abuser_with_a_token_alone_is_stopped_in_their_game(admin):
    match = Match.invite(admin.server, name="Very Rude")
    assert "Very Rude" in admin.server.http.get(f"/g/{match.id}").text
    assert admin.submit(f"/games/{match.id}/rename-seat?seat=white").status_code == 303
    assert "Very Rude" not in admin.server.http.get(f"/g/{match.id}").text
    match.join()
    ok(admin.take(match, "end", note="Insults"))
    for _ in range(2):
        assert refusal(say(match, "white")) == (409, "chat_off")
        assert refusal(match.post("white", "rematch", answer="offer")) == (409, "cannot_offer")
        assert match.view()["closed"] and "rematch" not in match.view()
        ok(admin.take(match, "reopen"))
        ok(say(match, "white"))
        ok(match.post("white", "rematch", answer="offer"))
        ok(admin.take(match, "close"))


def test_a_recovery_link_brings_one_device_back(admin, fox):
    code = ok(admin.handle(fox, "recovery"))["code"]
    assert ok(admin.server.http.post("/api/me/devices", json={"code": code}))["id"] == fox.id
    assert audited(admin, fox) == ["recovery"] and not tables_with(admin.server.database_url, code)
    assert "#code=" in admin.submit(f"/players/{fox.id}/recovery").text


def test_rated_games_have_a_filter(admin, fox, owl):
    rated, casual = fox.invite(rated=True, color="random", **DAYS), fox.invite()
    assert admin.find(rated="true", player_id=fox.id) == [rated.id] and casual.id not in admin.find(
        rated="true"
    )
    assert admin.find(rated="false", player_id=fox.id) == [casual.id]


def test_new_players_are_limited_for_a_day_and_a_silence_runs_out(start_server):
    server = start_server(env=ADMIN_ON | {"GAMBLE_CHESS_RATE_LIMITS": "on"})
    fox, owl = Player.create(server, "Fox"), Player.create(server, "Owl")
    match = fox.play(owl, public=True)
    for terms in ({"public": True}, {"opponent": owl.id}):
        for days in range(1, 4):
            fox.invite(**terms, clock={"days": days})
        assert refusal(fox.post("/api/games", **terms)) == (409, "too_many_offers")
    ok(say(fox.play(owl), "white", "see https://example.org"))
    assert refusal(say(match, "white", "see https://example.org")) == (409, "no_links_yet")
    ok(say(match, "white", "gg.well played, z.B. e2.e4"))
    ok(AdminClient(server).handle(fox, "silence", note="Calm down", days=1))
    assert refusal(say(match, "white")) == (403, "silenced")
    for path in ("/api/games", f"/api/games/{owl.invite().id}/join"):
        assert refusal(fox.post(path, name="Something rude")) == (403, "silenced")
        ok(fox.post(path, name="Fox"))
    match.play("P@e2")
    server.sleep(86_401)
    ok(say(match, "white", "see https://example.org"))
    for _ in range(7):
        fox.invite(public=True)
    assert refusal(fox.post("/api/games", public=True)) == (409, "too_many_offers")
    fox.invite(opponent=owl.id)


@pytest.mark.complete
def test_the_switches_hold_for_another_process_and_after_a_restart(start_server, database_url):
    first = start_server(database_url=database_url, env=ADMIN_ON)
    other = first if database_url.startswith("sqlite") else start_server(database_url=database_url)
    admin, fox, owl = AdminClient(first), Player.create(other), Player.create(other)
    public, match, by_link = fox.invite(public=True, **DAYS), fox.play(owl), Match.invite(other)
    admin.switch("lobby_closed", True)
    answers = [owl.post("/api/games", public=True), owl.post("/api/games", opponent=fox.id)]
    answers += [owl.post(f"/api/games/{public.id}/join")]
    assert {refusal(answer) for answer in answers} == {(409, "lobby_closed")}
    wait_until(lambda: ok(other.http.get("/api/lobby")).get("closed") and not listed(other))
    assert refusal(owl.post("/api/lobby/match", **DAYS)) == (409, "lobby_closed")
    fox.play(owl)

    admin.switch("paused", True, notice="Back at <ten>")
    match.play("P@e2")
    ok(match.post("white", "resign"))
    answers = [other.http.post("/api/games"), owl.post(f"/api/games/{by_link.id}/join")]
    answers.append(match.post("white", "rematch", answer="offer"))
    assert {refusal(answer) for answer in answers} == {(409, "paused")}
    wait_until(lambda: "Back at &lt;ten&gt;" in other.http.get("/rules").text)
    with match.socket("white") as white:
        white.connection.send('{"type": "ping"}')
        assert white.next("pong")["paused"] == "Back at <ten>"

    first.stop()
    again = start_server(database_url=database_url, env=ADMIN_ON)
    assert ok(again.http.get("/api/status")) == {"lobby_closed": True, "paused": "Back at <ten>"}
    admin = AdminClient(again)
    admin.switch("paused", False)
    assert admin.switch("lobby_closed", False) == {}
    assert listed(again) == [public.id]
    actions = [entry["action"] for entry in ok(admin.get("audit"))["audit"] if entry["action"] != "login"]
    assert actions == ["lobby_closed_off", "paused_off", "paused_on", "lobby_closed_on"]
