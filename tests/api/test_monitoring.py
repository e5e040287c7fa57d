"""Tests metrics and logs."""

import json
import logging
import random
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.api.observability.logs import Lines
from tests.support.matches import ok, refusal
from tests.support.servers import UNSTAGED, wait_until

METRICS_ON = {"GAMBLE_CHESS_METRICS_TOKEN": "sesame"}


def scrape(server):
    answer = server.http.get("/metrics", headers={"Authorization": "Bearer sesame", "Connection": "close"})
    assert answer.headers["content-type"].startswith("text/plain; version=0.0.4")
    return [sample for family in text_string_to_metric_families(answer.text) for sample in family.samples]


def total(samples, name, **labels):
    named = [each for each in samples if each.name == f"gamble_chess_{name}"]
    return sum(each.value for each in named if labels.items() <= each.labels.items())


def test_metrics_are_off_without_a_token(server):
    assert refusal(server.http.get("/metrics")) == (404, "not_found")


def test_metrics_need_their_token_and_count_what_happens(start_server):
    server = start_server(env=METRICS_ON)
    for header in (None, b"Bearer ", b"Bearer sesam", b"Basic sesame", b"Bearer s\xe9same"):
        headers = {"Authorization": header.strip()} if header else {}
        assert refusal(server.http.get("/metrics", headers=headers)) == (403, "bad_token")
    match = server.match()
    with match.socket("white") as socket:
        socket.act("P@e2")
        ok(match.post("black", "resign"))
        samples = scrape(server)
    assert total(samples, "sockets") == total(samples, "games_in_memory") == 1
    assert total(samples, "commit_seconds_count") == len(["create", "join", "action", "resign"])
    assert (
        total(samples, "games_started_total")
        == total(samples, "games_ended_total", reason="resignation")
        == 1
    )
    assert total(samples, "http_requests_total", route="join_game", status="200") == 1
    assert match.id not in str(samples)
    wait_until(lambda: total(scrape(server), "games_in_memory") == 0)
    server.sleep(600)
    assert total(scrape(server), "outage_seconds") >= 600


def test_any_worker_answers_for_all(start_server, postgres):
    server = start_server(
        "--workers=2", database_url=postgres.new_database(), env=METRICS_ON, command=UNSTAGED
    )
    match = server.match()
    sockets = [match.socket() for _ in range(6)]

    def complete():
        samples = scrape(server)
        return len({each.labels["worker"] for each in samples}) == 2 and total(samples, "sockets") == 6

    wait_until(complete)
    assert all(complete() for _ in range(10))
    for socket in sockets:
        socket.close()


def test_the_log_tells_of_a_game_and_holds_none_of_its_secrets(start_server):
    server = start_server(env={"GAMBLE_CHESS_LOG_FORMAT": "json", "GAMBLE_CHESS_LOG_LEVEL": "info"})
    match = server.match()
    token = match.tokens["white"]
    with match.socket("white") as socket:
        socket.send(type="hello", token=[token])
        socket.next("error")
    match.play_randomly(random.Random(1), 5)
    server.http.get(f"/{token}?token={token}")
    ok(match.post("white", "resign"))
    seed = match.view()["fairness"]["seed"]
    server.stop()
    records = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert [each["status"] for each in records if each.get("game") == match.id] == [
        "waiting",
        "playing",
        "over",
    ]
    assert any((each.get("route"), each["status"]) == ("resign", 200) for each in records)
    assert not any(secret in server.log for secret in (seed, *match.tokens.values()))


def formatted(text, *, as_json):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("app", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    record.fields = {"game": "a\nb"}
    return Lines(as_json=as_json).format(record)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    "quote",
    [
        "Bearer {}",
        "{{'token': '{}'}}",
        '"seed":"{}"',
        "password={}",
        "postgresql://chess:{}@host/db",
        "{0}{0}",
    ],
)
def test_a_secret_that_an_exception_quotes_is_hidden(quote, as_json):
    lines = formatted(quote.format("c0ffee12" * 4), as_json=as_json)
    assert "c0ffee" not in lines
    assert "[hidden]" in lines


def test_text_cannot_forge_a_record():
    text = "Zoë\n2026-01-01 INFO forged\r\x1b[2J\u2028\u202e\ud800"
    first, *rest = formatted(text, as_json=False).splitlines()
    assert first.endswith(r'Zoë\n2026-01-01 INFO forged\r\x1b[2J\u2028\u202e\ud800 game="a\nb"')
    assert all(line.startswith("    ") and line.isprintable() for line in rest)
    [line] = formatted(text, as_json=True).splitlines()
    assert json.loads(line)["message"] == text
