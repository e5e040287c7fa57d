"""Tests Web Push against a push service on loopback. Stopping a server lets it finish its sending."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.game import hash_token
from app.main import create_app
from app.players.push.endpoints import service_of
from app.players.push.queries import MAX_DEVICES_PER_SEAT
from app.players.push.sender import PushSender, new_private_key
from app.settings import Settings
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.push_service import PushService
from tests.support.servers import Server, wait_until
from tests.support.tournaments import Tournament

WHOLE_TURN = "pass pass pass"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(autouse=True)
def _forget_earlier_messages(service):
    service.received.clear()


@pytest.fixture(scope="module")
def sender(service, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("push"), env=service.environment | ADMIN_ON)
    yield running
    running.stop()
    assert "Traceback" not in running.log, running.log


def subscribe(match, color, subscription, **fields):
    assert match.post(color, "push", **subscription, **fields).status_code == 204


def bodies(messages):
    return [message["body"] for message in messages]


def stored_endpoints(server, match):
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database:
        rows = database.execute("SELECT endpoint FROM push_subscriptions WHERE game_id = ?", [match.id])
        return {endpoint.rpartition("/")[2] for (endpoint,) in rows}


def test_each_decision_is_told_once_signed_and_encrypted_also_after_a_restart(
    start_server, service, database_url
):
    server = start_server(database_url=database_url, env=service.environment)
    key = ok(server.http.get("/api/push/key"))["key"]
    match = Match.invite(server, clock={"days": 3}, name="Лиса")
    subscribe(match, "white", service.subscription("fox"))
    match.join()
    service.messages("fox", 1)
    subscribe(match, "black", service.subscription("owl"), language="de")
    subscribe(match, "black", service.subscription("owl"), language="de")
    server.restart()
    match.play(WHOLE_TURN)
    ok(match.post("white", "chat", id="1", text="no message for this"))
    server.stop()

    assert bodies(service.messages("fox")) == ["Your turn against Owl."]
    body = "Du bist dran in der Partie gegen Лиса."
    assert service.messages("owl") == [
        {"game": match.id, "title": "Gamble Chess", "body": body, "language": "de"}
    ]
    assert [service.signer(headers) for _, headers, _ in service.received] == [key, key]
    assert f"{service.origin}/owl" not in server.log


def test_two_processes_share_the_key_and_send_once(start_server, service, postgres):
    url = postgres.new_database()
    one, two = (start_server(database_url=url, env=service.environment) for _ in range(2))
    assert ok(one.http.get("/api/push/key")) == ok(two.http.get("/api/push/key"))
    match = one.match(clock={"days": 1})
    subscribe(match, "black", service.subscription("owl"))
    with match.socket("black") as listening:
        match.on(two).play(WHOLE_TURN)
        listening.until(lambda socket: socket.view["actor"] == "black")
    one.stop()
    two.stop()
    assert len(service.messages("owl")) == 1


def test_a_decision_out_of_turn_the_end_and_the_rematch_are_told(sender, service):
    match = sender.match(chance="die:5")
    subscribe(match, "black", service.subscription("owl"))
    match.play("pass pass roll")
    assert match.view()["decision"] == "discard"
    service.messages("owl", 1)
    ok(match.post("white", "resign"))
    assert bodies(service.messages("owl", 2))[1] == "Your game against Fox is over."
    ok(match.post("black", "rematch", answer="offer"))
    ok(match.post("white", "rematch", answer="accept"))
    assert service.messages("owl", 3)[2]["game"] == match.view()["rematch"]["id"]


def test_a_links_messages_end_with_it_and_reach_no_rematch(sender, service):
    fox, owl = Player.create(sender), Player.create(sender, "Owl")
    match = fox.play(owl)
    match.tokens["link"] = ok(fox.post(f"/api/games/{match.id}/link"))["token"]
    for asker in ("link", "white"):
        subscribe(match, asker, service.subscription(asker))
    ok(match.post("black", "resign"))
    for color in ("white", "black"):
        ok(match.post(color, "rematch", answer="offer"))
    rematch = Match(sender, match.view()["rematch"]["id"], {})
    assert wait_until(lambda: stored_endpoints(sender, rematch)) == {"white"}
    ok(fox.request("DELETE", f"/api/games/{match.id}/link"))
    assert stored_endpoints(sender, match) == stored_endpoints(sender, rematch) == {"white"}


def test_who_has_the_game_open_or_has_opted_out_gets_nothing(sender, service):
    match = sender.match()
    subscribe(match, "white", service.subscription("left"))
    subscribe(match, "white", service.subscription("fox"))
    subscribe(match, "black", service.subscription("present"))
    assert match.post("white", "push/stop", endpoint=f"{service.origin}/left").status_code == 204
    with match.socket("black"):
        match.play(f"{WHOLE_TURN} {WHOLE_TURN}")
    service.messages("fox", 1)
    assert [path for path, _, _ in service.received] == ["/fox"]


def test_a_busy_service_is_asked_again_and_a_gone_subscription_removed(sender, service):
    match = sender.match()
    other = sender.match()
    subscribe(match, "black", service.subscription("owl"))
    subscribe(other, "white", service.subscription("owl"))
    device = {"endpoint": f"{service.origin}/owl"}
    assert [ok(match.post(color, "push/status", **device))["active"] for color in ("white", "black")] == [
        False,
        True,
    ]
    service.answers += [(503, {}, ""), (410, {}, "")]
    match.play(WHOLE_TURN)
    wait_until(lambda: not stored_endpoints(sender, match))
    assert len(service.messages("owl", 2)) == 2
    assert ok(other.post("white", "push/status", **device)) == {"active": False}


def test_a_services_reason_is_logged_without_the_device(sender, service):
    match = sender.match()
    subscribe(match, "black", service.subscription("secret-device"))
    service.answers.append((400, {}, '{"reason": "BadWebPushTopic",\n"at": "/secret-device"}' + "x" * 5000))
    match.play(WHOLE_TURN)
    [line] = wait_until(lambda: [line for line in sender.log.splitlines() if "BadWebPushTopic" in line])
    assert "[hidden]" in line and len(line) < 600
    assert "secret-device" not in sender.log


def test_the_host_is_told_why_the_admin_ended_the_invitation(sender, service):
    withdrawn, ended = Match.invite(sender), Match.invite(sender)
    for match in (withdrawn, ended):
        subscribe(match, "white", service.subscription("fox"))
    ok(withdrawn.post("white", "abort"))
    ok(AdminClient(sender).take(ended, "end", note="Maintenance"))
    assert bodies(service.messages("fox", 1)) == ["The admin ended your invitation: Maintenance"]


def test_one_subscription_covers_all_of_a_players_games_and_ends_with_its_device(sender, service):
    fox, owl = Player.create(sender), Player.create(sender, "Owl")
    phone, device = fox.add_device(), service.subscription("phone")
    assert phone.post("/api/me/push", **device).status_code == 204
    assert [
        ok(each.post("/api/me/push/status", endpoint=device["endpoint"]))["active"] for each in (phone, fox)
    ] == [True, False]
    exported = [ok(each.get("/api/me/export"))["subscriptions"] for each in (fox, owl)]
    assert [[row["endpoint"] for row in rows] for rows in exported] == [[device["endpoint"]], []]
    match = fox.invite()
    assert phone.post(f"/api/games/{match.id}/push", **device).status_code == 204
    owl.join(match)
    service.messages("phone", 1)
    ok(match.post("black", "resign"))
    service.messages("phone", 2)
    ok(match.post("black", "rematch", answer="offer"))
    service.messages("phone", 3)
    ok(fox.request("DELETE", f"/api/me/devices/{phone.device_id}"))
    assert stored_endpoints(sender, match) == set()
    assert fox.post("/api/me/push", **service.subscription("laptop")).status_code == 204
    fox.play(owl)
    service.messages("laptop", 1)
    assert bodies(service.messages("phone")) == [
        "Your turn against Owl.",
        "Your game against Owl is over.",
        "Owl offers you a rematch.",
    ]


def test_a_challenge_is_told_to_the_challenged_and_a_pairing_to_both(sender, service):
    tournament = Tournament(sender, 2)
    fox, owl = tournament.players
    assert fox.post("/api/me/push", **service.subscription("fox")).status_code == 204
    assert owl.post("/api/me/push", **service.subscription("owl"), language="de").status_code == 204
    challenge = fox.invite(opponent=owl.id)
    service.messages("owl", 1)
    ok(owl.post(f"/api/games/{challenge.id}/decline"))
    (pairing,) = tournament.organise("start").round(1)
    to_fox, to_owl = service.messages("fox", 1), service.messages("owl", 2)
    assert [each["game"] for each in to_fox + to_owl] == [pairing["game"], challenge.id, pairing["game"]]
    assert bodies(to_fox + to_owl) == [
        "Your next game is ready.",
        "Fox fordert dich zu einer Partie heraus.",
        "Deine nächste Partie steht bereit.",
    ]


def test_a_redirect_is_not_followed(sender, service):
    match = sender.match()
    subscribe(match, "black", service.subscription("owl"))
    service.answers.append((307, {"Location": f"{service.origin}/elsewhere"}, ""))
    match.play(WHOLE_TURN)
    wait_until(lambda: "answered 307" in sender.log)
    assert [path for path, _, _ in service.received] == ["/owl"]


def test_a_seat_keeps_only_its_newest_devices(sender, service):
    match = sender.match()
    for device in range(MAX_DEVICES_PER_SEAT + 1):
        subscribe(match, "white", service.subscription(device))
        sender.advance(0.01)
    assert stored_endpoints(sender, match) == {str(device + 1) for device in range(MAX_DEVICES_PER_SEAT)}


def test_a_revoked_token_gets_no_more(service, tmp_path):
    def reissue(game, _now):
        white, black = game.seats
        return Change(replace(game, seats=(replace(white, token_hash=hash_token("new")), black)), "reissue")

    async def subscribe_before_and_after(app, client):
        game = ok(await client.post("/api/games", json={"color": "white", "token": old}))
        path = f"/api/games/{game['id']}"
        for token in (old, "new"):
            headers = {"Authorization": f"Bearer {token}"}
            answer = await client.post(f"{path}/push", json=service.subscription(token), headers=headers)
            assert answer.status_code == 204
            await app.state.games.change(game["id"], reissue)
        ok(await client.post(f"{path}/join", json={}))

    async def serve():
        app = create_app(
            Settings(database_url=f"sqlite:///{tmp_path}/games.db", push_services=service.origin)
        )
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
        async with app.router.lifespan_context(app), client:
            await subscribe_before_and_after(app, client)

    old = "old" * 8
    # The server gets a thread of its own, since Playwright may be running a loop in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, serve()).result()
    assert [path for path, _, _ in service.received] == ["/new"]


def test_only_a_player_with_sound_keys_and_a_known_service_can_subscribe(sender, service):
    match = sender.match()
    good = service.subscription("owl")
    assert refusal(match.post(None, "push", **good)) == (401, "no_seat")
    off_the_curve = good | {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}
    with PushService() as stranger:
        for bad, field in ((off_the_curve, "keys.p256dh"), (stranger.subscription("owl"), "endpoint")):
            answer = match.post("black", "push", **bad)
            assert refusal(answer) == (422, "invalid_request")
            assert answer.json()["error"]["message"].startswith(field)
    assert stored_endpoints(sender, match) == set()


# The tests below only handle text: nothing is sent.
def test_only_apple_gets_no_topic():
    headers = PushSender(new_private_key(), []).headers
    services = ("https://web.push.apple.com", "https://fcm.googleapis.com")
    assert [headers(each, "mailto:a@example.org", "game").get("Topic") for each in services] == [None, "game"]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dx1:APA91b-_",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB",
        "https://web.push.apple.com/QGuQyavXutnMH",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2bx%3d",
    ],
)
def test_the_browsers_push_services_are_known(endpoint):
    assert service_of(endpoint, []) == "/".join(endpoint.split("/")[:3])


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.invalid/x",
        "https://fcm.googleapis.com.invalid/x",
        "https://fcm.googleapis.com@push.invalid/x",
        "https://push.invalid\\@fcm.googleapis.com/x",
        "https://push.invalid/.push.apple.com/x",
        "https://push.invalid#.notify.windows.com/x",
        "https://fcm.googleapis.com:8443/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com/x\n",
    ],
)
def test_look_alikes_are_not(endpoint):
    assert service_of(endpoint, []) is None


def test_the_warning_in_an_idle_game_is_sent_even_past_an_open_tab(start_server, service):
    server = start_server(env=service.environment)
    match = server.match()
    with match.socket("white"):
        subscribe(match, "white", service.subscription("fox"))
        server.advance(15 * 24 * 3600)
        server.sweep()
        warning = "Your game against Owl has stood still for two weeks. Decide soon, or it will end."
        wait_until(lambda: warning in bodies(service.messages("fox")))
