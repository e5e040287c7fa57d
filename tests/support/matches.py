"""Reaches a game on a running server as its two players do, over HTTP and the socket."""

import json
import secrets

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

COLORS = ("white", "black")
# Every installation reads a key from this cookie. Its own cookie has its tag behind this name.
COOKIE = "gamble_chess_player"


def merged(target, patch):
    """Applies a merge patch as RFC 7386 defines it."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def closed_with(socket):
    """Reads on until the server closes the socket, and returns its code."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.receive()
    return closed.value.rcvd.code


class Key(str):
    """Marks a player's key, which stands in `Match.tokens` where a seat's token would."""


class Match:
    def __init__(self, server, game_id, tokens):
        self.server = server
        self.id = game_id
        self.tokens = tokens

    @classmethod
    def invite(cls, server, **settings):
        created = ok(server.http.post("/api/games", json={"name": "Fox", "color": "white", **settings}))
        return cls(server, created["id"], {created["color"]: created["token"]})

    @classmethod
    def start(cls, server, **settings):
        match = cls.invite(server, **settings)
        if "computer" not in settings:
            match.join()
        return match

    def join(self, **body):
        joined = ok(self.post(None, "join", **{"name": "Owl", **body}))
        self.tokens[joined["color"]] = joined["token"]

    def on(self, server):
        """Returns the same game, reached through another process."""
        return Match(server, self.id, self.tokens)

    @property
    def url(self):
        return f"{self.server.url}/g/{self.id}"

    def color_of(self, player):
        return next(color for color, key in self.tokens.items() if key == player.key)

    def headers(self, color):
        if not color:
            return {}
        secret = self.tokens[color]
        return {"Authorization": f"{'Player' if isinstance(secret, Key) else 'Bearer'} {secret}"}

    def get(self, color, path="", **params):
        url = f"/api/games/{self.id}/{path}".rstrip("/")
        return self.server.http.get(url, headers=self.headers(color), params=params)

    def post(self, color, path, /, **body):
        return self.server.http.post(
            f"/api/games/{self.id}/{path}", headers=self.headers(color), json=body or None
        )

    def view(self, color=None):
        return ok(self.get(color))

    def events(self, color=None):
        return ok(self.get(color, "events", limit=1000))["events"]

    def attempt(self, color, action, **fields):
        body = {"id": secrets.token_hex(8), "version": self.view()["version"], "action": action}
        return self.post(color, "actions", **body | fields)

    def undo(self, color):
        return self.post(color, "undo", id=secrets.token_hex(8), version=self.view()["version"])

    def play(self, actions, **fields):
        """Plays the actions, which are separated by spaces, each as whoever is the actor."""
        for action in actions.split():
            ok(self.attempt(self.view()["actor"], action, **fields))

    def resign_after_a_turn_each(self, color):
        """Resigns once both have had a turn, because only then does a result move the winner's rating."""
        while self.view()["turn_number"] < 3:
            self.play("pass")
        return ok(self.post(color, "resign"))

    def play_randomly(self, rng, count):
        """Plays at random but takes no king, so that the game still runs whatever the dice do."""
        for _ in range(count):
            actor = self.view()["actor"]
            view = self.view(actor)
            kings = tuple(square for square, piece in view["position"]["board"].items() if piece in "Kk")
            harmless = [
                each for each in view["legal"] if view["decision"] != "move" or not each.endswith(kings)
            ]
            action = rng.choice(harmless)
            ok(self.post(actor, "actions", id=secrets.token_hex(8), version=view["version"], action=action))

    def arrange(self, position, turn_number=None):
        """Puts the position on the table. The log no longer replays to the game."""
        params = {"turn_number": turn_number or (3 if position["turn"] == "white" else 4)}
        ok(self.server.http.post(f"/api/staged/{self.id}/position", json=position, params=params))

    def script(self, chance):
        """Fixes chance's next actions, such as "die:2 card:7 card:3". The seed takes over after them."""
        ok(self.server.http.post(f"/api/staged/{self.id}/chance", params={"actions": chance}))

    def socket(self, color=None, **options):
        return Socket(self, color, **options)


class Socket:
    """Keeps `view`, `events` and `presence` as a client would, from the frames that it has read."""

    def __init__(self, match, color, *, hello=True, **options):
        url = f"ws://127.0.0.1:{match.server.port}/api/games/{match.id}/ws"
        self.connection = connect(
            url, proxy=None, open_timeout=30, close_timeout=1, max_queue=None, **options
        )
        self.connection.__enter__()
        self.texts = []
        self.view, self.events, self.presence = None, [], None
        if hello:
            secret = match.tokens[color] if color else None
            self.send(
                type="hello", **({"key" if isinstance(secret, Key) else "token": secret} if color else {})
            )
            self.next("snapshot")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.connection.close()

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self):
        self.texts.append(self.connection.recv(timeout=30))
        frame = json.loads(self.texts[-1])
        if frame["type"] == "snapshot":
            self.view, self.events = frame["view"], list(frame["events"])
        elif frame["type"] == "diff":
            self.view = merged(self.view, frame["patch"])
            self.events += frame["events"]
        self.presence = frame.get("presence", self.presence)
        return frame

    def next(self, *types):
        while (frame := self.receive())["type"] not in types:
            pass
        return frame

    def until(self, condition):
        while not condition(self):
            self.receive()

    def catch_up(self):
        """Reads all that the server has queued for this socket."""
        self.send(type="ping")
        return self.next("pong")

    def act(self, action, **fields):
        """Returns the ack or the error."""
        self.send(
            **{
                "type": "action",
                "id": secrets.token_hex(8),
                "version": self.view["version"],
                "action": action,
            }
            | fields
        )
        return self.next("ack", "error")
