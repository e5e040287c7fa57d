"""A player's download holds all that is theirs, and their erasure leaves nothing in any table."""

import json
import random
import secrets

import pytest

from app.rules.records import record_from_json, verify
from tests.support.admins import tables_with
from tests.support.matches import Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import wait_until

RATED = {"rated": True, "color": "random", "clock": {"days": 3}}


def say(match, color, text):
    ok(match.post(color, "chat", id=text[-30:] if color == "white" else "1", text=text))


@pytest.mark.parametrize("by", ["player", "admin"])
def test_an_erasure_leaves_no_trace_and_the_opponent_keeps_the_games(admin, by):
    server, mark = admin.server, secrets.token_hex(5)
    first, second, third, fourth = (f"{word}{mark}" for word in ("Zoë", "Elk", "Ant", "Bee"))
    leaver, owl = Player.create(server, first), Player.create(server, "Owl")
    finished, deleted, ended, detached = (leaver.play(owl) for _ in range(4))
    say(finished, "white", f"I live at {mark}")
    say(finished, "black", f"Hello {first.upper()}, how are you?")
    ok(finished.post("black", "chat", id="2", text=f"Hi {mark[:3]}-{mark}, I will win"))
    say(detached, "white", f"Still at {mark}")
    finished.play_randomly(random.Random(1), 12)
    ok(finished.post("white", "resign"))
    ok(finished.post("black", "report", text=f"{first} was rude"))
    ok(deleted.post("black", "report", text=f"{first} again"))
    ok(admin.take(ended, "end", note=f"{first} cheated"))
    ok(admin.take(deleted, "delete"))
    ok(admin.take(detached, "seat-link", seat="white"))
    ok(admin.handle(leaver, "remove-messages"))
    by_token = Match.invite(server, name=second)
    by_token.join()
    ok(leaver.post("/api/me/seats", game=by_token.id, token=by_token.tokens["white"]))
    say(by_token, "white", f"Call {mark}")
    other_self = Player.create(server, fourth)
    against_self = leaver.play(other_self)
    ok(against_self.post("white", "resign"))
    code = ok(leaver.post("/api/me/codes"))["code"]
    ok(server.http.post("/api/me/devices", json={"code": code, "key": other_self.key, "merge": True}))
    ok(leaver.request("PATCH", "/api/me", json={"name": third}))
    rated, invitation, challenge = (
        leaver.play(owl, **RATED),
        leaver.invite(public=True),
        owl.invite(opponent=leaver.id),
    )
    rated.play("pass pass pass pass pass pass")
    bystanders = owl.play(Player.create(server, "Zoë"))
    say(bystanders, "white", "Zoë will win")
    tournament = {"name": f"Cup of {mark}", "system": "swiss", "clock": {"initial": 600}}
    ok(leaver.post("/api/tournaments", **tournament))
    ok(owl.request("PUT", f"/api/me/blocks/{leaver.id}"))
    ok(admin.handle(leaver, "silence", note=f"{third} shouts"))
    ok(finished.get(None, "record"))
    holding = {"games", "name_tails", "entries", "players", "player_games", "audit", "reports", "sanctions"}
    assert tables_with(server.database_url, mark) == holding | {"removed_messages", "tournaments", "blocks"}

    ok(leaver.request("DELETE", "/api/me") if by == "player" else admin.handle(leaver, "erase"))

    assert tables_with(server.database_url, mark) == set()
    for gone in (leaver, other_self):
        wait_until(lambda gone=gone: not tables_with(server.database_url, gone.id))
    assert refusal(leaver.get("/api/me")) == (403, "bad_key")
    assert refusal(by_token.get("white")) == (403, "bad_token")
    assert refusal(server.http.get(f"/api/players/{leaver.id}")) == (404, "not_found")
    assert by_token.view()["result"] == {"reason": "resignation", "winner": "black"}
    assert invitation.view()["status"] == challenge.view()["status"] == "over"
    assert ok(owl.get("/api/me"))["rating"]["value"] > 1500
    assert {finished.id, rated.id, ended.id} <= {game["id"] for game in owl.games()}
    for match in (finished, rated, ended, by_token):
        record = match.get(None, "record")
        assert mark not in record.text and verify(record_from_json(record.json())).proven
        assert admin.details(match)["check"]["ok"]
    assert [event.get("text") for event in finished.events() if event["type"] == "chat"] == [None] * 3
    (report,) = admin.details(finished)["reports"]
    assert report["text"] == "" and "reported_name" not in report
    assert ended.view()["result"] == {"reason": "admin"}
    assert [event["text"] for event in bystanders.events() if event["type"] == "chat"] == ["Zoë will win"]
    for path in ("/audit", "/reports", f"/games/{finished.id}"):
        assert admin.page(path).status_code == 200


def test_the_download_holds_the_players_data_and_no_secret(admin):
    fox, owl = Player.create(admin.server, "Fox"), Player.create(admin.server, "Owl")
    finished, running, hidden = fox.play(owl, **RATED), fox.play(owl), fox.play(owl)
    say(running, "white", "my words")
    ok(running.post("white", "report", text="my report"))
    ok(running.post("black", "report", text="their report"))
    finished.play("pass pass pass pass pass pass")
    for match in (finished, hidden):
        ok(match.post("white", "resign"))
    wait_until(lambda: "rating" in ok(fox.get("/api/me")))
    ok(owl.request("PUT", f"/api/me/blocks/{fox.id}"))
    ok(admin.handle(fox, "silence", note="the reason"))
    answer = fox.get("/api/me/export")
    data = json.loads(answer.text)
    games = {game["id"]: game for game in data["games"]}
    assert data == ok(admin.get(f"players/{fox.id}/export"))
    assert (data["player"]["name"], len(data["devices"]), len(data["rated_results"])) == ("Fox", 1, 1)
    assert games.keys() == {finished.id, running.id, hidden.id} and data["blocks"] == []
    assert verify(record_from_json(games[finished.id]["record"])).proven
    assert games[running.id]["actions"] == ["card:?", "card:?"]
    assert all(text in answer.text for text in ("my words", "my report", "the reason"))
    assert not [text for text in ("their report", "hash", fox.key, "127.0.0.1") if text in answer.text]
