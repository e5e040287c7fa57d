"""Checks how the server refuses bad input, too much input, and input from other sites."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from app.api import limits
from app.api.socket import capacity
from app.games.model.refusal import Refusal
from tests.support.matches import Match, ok, refusal

JSON_TYPE = {"Content-Type": "application/json"}


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next()
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"name": "%s"}' % (b"x" * 41), "name"),
        (b'{"name": "a\\u0000b"}', "control"),
        (b'{"name": "a\\u202eb"}', "control"),
        (b'{"name": "\\ud800"}', "name"),
        (b'{"\\ud800": 1}', ""),
        (b'{"colour": "white"}', "colour"),
        (b'{"token": "short"}', "token"),
        (b'{"entropy": "a:b"}', "entropy"),
        (b'{"entropy": "a\\n"}', "entropy"),
        (b'{"computer": true}', "computer"),
        (b'{"clock": {"initial": 60, "days": 1}}', "either"),
        (b'{"clock": {}}', "either"),
        (b'{"clock": {"initial": NaN}}', "clock.initial"),
        (b'{"options": {"castling": true}}', "castling"),
        (b'{"commitment": "%s"}' % (b"0" * 64), "commitment"),
        (b"[]", "request"),
        (b'{"name": ', "JSON"),
        (b'{"name": "\xff"}', "JSON"),
        (b"[" * 5000, "nested"),
        (b"1" * 10_000, "JSON"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_body_is_refused_with_its_cause(each_server, body, cause):
    answer = each_server.http.post("/api/games", content=body, headers=JSON_TYPE)
    assert refusal(answer) == (422, "invalid_request")
    assert cause in answer.json()["error"]["message"]


def test_brackets_in_a_message_are_not_nesting(server):
    ok(server.match().post("white", "chat", id="c", text='\\"' + "[{" * 100))


def test_a_body_that_is_not_declared_as_json_says_so(server):
    assert "Content-Type" in server.http.post("/api/games", data={"name": "Fox"}).json()["error"]["message"]


def test_a_large_body_is_refused_whether_announced_or_not(server):
    for content in (b" " * 20_000, iter([b" " * 10_000] * 2)):
        assert refusal(server.http.post("/api/games", content=content, headers=JSON_TYPE)) == (
            413,
            "too_large",
        )


def test_unknown_routes_and_methods_keep_the_shape_of_errors(server):
    assert refusal(server.http.get("/api/nothing")) == (404, "not_found")
    assert refusal(server.http.delete("/api/seeds")) == (405, "method_not_allowed")


def test_a_bad_frame_gets_its_error_and_the_socket_goes_on(each_server):
    match = each_server.match()
    with match.socket("white", hello=False) as socket:
        socket.send(type="action", id="early", version=1, action="e1e2")
        assert socket.next("error")["id"] == "early"
        socket.send(type="hello", token=match.tokens["white"], from_a_later_release=True)
        for frame in (b"binary", "", "{", "[]", "[" * 100, '{"type": "dance"}'):
            socket.connection.send(frame)
            assert socket.next("error")["error"]["code"] == "invalid_request"
        socket.send(type="chat", id="long", text="x" * 501)
        assert socket.next("error")["id"] == "long"
        socket.send(type="chat", id="huge", text="x" * 9000)
        assert socket.next("error")["error"]["code"] == "too_large"
        assert socket.act("e1e2", version=0)["error"]["code"] == "stale_version"
        assert socket.act("e1e5")["error"]["reason"] == "cannot_reach"
        assert socket.act("e1e2")["type"] == "ack"
        socket.connection.send("x" * 100_000)
        with pytest.raises(ConnectionClosed):
            socket.next()


def test_a_wrong_token_or_game_is_told_and_closed(each_server):
    match = each_server.match()
    for target, code, closed_with in (
        (match, "bad_token", 4403),
        (Match(each_server, "nothing", {}), "not_found", 4404),
    ):
        with target.socket(hello=False) as socket:
            socket.send(type="hello", token="wrong")
            assert (socket.receive()["error"]["code"], closing_code(socket)) == (code, closed_with)


@pytest.mark.complete
def test_a_socket_that_never_says_hello_is_closed(server):
    with server.match().socket(hello=False) as socket:
        assert "hello" in socket.receive()["error"]["message"]
        assert closing_code(socket) == 4422


def test_only_our_own_pages_may_open_a_socket(server):
    match = server.match()
    for origin in ("https://other.example", "null", "http://127.0.0.1", f"{server.url}.other.example"):
        with match.socket(hello=False, origin=origin) as socket:
            assert (socket.receive()["error"]["code"], closing_code(socket)) == ("bad_origin", 4403)
    forwarded = {"X-Forwarded-Host": "chess.example"}
    match.socket(origin=server.url).close()
    match.socket(origin="https://chess.example", additional_headers=forwarded).close()


@pytest.mark.complete
def test_rates_let_a_school_class_in_and_stop_a_flood(start_server):
    server = start_server(env={"GAMBLE_CHESS_RATE_LIMITS": "on"})
    match, finished = server.match(), server.match()

    def first_refused(request, most):
        for count in range(most):
            if (answer := request(count)).is_error:
                assert refusal(answer) == (429, "rate_limited")
                assert int(answer.headers["Retry-After"]) >= 1
                return count
        raise AssertionError("no limit")

    assert first_refused(lambda _: server.http.post("/api/games"), 400) >= 298
    ok(finished.post("white", "resign"))
    first_refused(lambda _: finished.post("white", "rematch", answer="offer"), 20)
    assert server.http.post("/api/games", headers={"X-Forwarded-For": "198.51.100.7"}).status_code == 201
    assert first_refused(lambda count: match.post("white", "chat", id=str(count), text="hi"), 100) >= 15
    ok(match.post("black", "chat", id="c", text="hi"))
    with match.socket("white") as socket:
        for count in range(390):
            socket.send(type="undo", id=f"u{count}", version=0)
        codes = [socket.next("error")["error"]["code"] for _ in range(390)]
        assert codes[:300] == ["stale_version"] * 300
    with match.socket() as socket:
        with pytest.raises(ConnectionClosed):
            while True:
                socket.connection.send(json.dumps({"type": "ping"}))
        assert socket.next("error")["error"]["code"] == "rate_limited"


def test_a_bucket_refills_at_its_rate(monkeypatch):
    limiter, now = limits.Limiter(enabled=True), 1000.0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    for allowed, pause in ((300, 1), (30, 0)):
        for _ in range(allowed):
            limiter.spend_for_seat(limits.ACTIONS, "game", "seat")
        with pytest.raises(Refusal, match="too many actions"):
            limiter.spend_for_seat(limits.ACTIONS, "game", "seat")
        now += pause


def test_sockets_are_counted_per_address_and_in_all(monkeypatch):
    monkeypatch.setattr(capacity, "MAX_SOCKETS_PER_ADDRESS", 1)
    monkeypatch.setattr(capacity, "MAX_SOCKETS", 2)
    limiter = capacity.SocketsLimit(1024, per_address=True)
    with limiter.hold("a"):
        with pytest.raises(Refusal, match="one address"), limiter.hold("a"):
            pass
        with limiter.hold("b"), pytest.raises(Refusal, match="this server"), limiter.hold("c"):
            pass
    with limiter.hold("a"):
        assert limiter.open_sockets == 1
