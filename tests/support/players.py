"""Acts as one of a player's devices on a running server."""

import json

from websockets.sync.client import connect

from tests.support.matches import Key, Match, ok


class Player:
    def __init__(self, server, player_id, key):
        self.server, self.id, self.key = server, player_id, Key(key)

    @classmethod
    def create(cls, server, name="Fox", **body):
        made = ok(server.http.post("/api/players", json={"name": name, **body}))
        return cls(server, made["id"], made["key"])

    def on(self, server):
        """Returns the same device, connected to another process."""
        return Player(server, self.id, self.key)

    def request(self, method, path, **options):
        return self.server.http.request(
            method, path, headers={"Authorization": f"Player {self.key}"}, **options
        )

    def get(self, path, /, **params):
        return self.request("GET", path, params=params)

    def post(self, path, /, **body):
        return self.request("POST", path, json=body or None)

    def add_device(self):
        code = ok(self.post("/api/me/codes"))["code"]
        return Player(
            self.server, self.id, ok(self.server.http.post("/api/me/devices", json={"code": code}))["key"]
        )

    @property
    def device_id(self):
        return next(each["id"] for each in ok(self.get("/api/me/devices"))["devices"] if each.get("current"))

    def games(self, **params):
        return ok(self.get("/api/me/games", **params))["games"]

    def invite(self, **settings):
        created = ok(
            self.post("/api/games", **{"color": "random" if settings.get("rated") else "white", **settings})
        )
        return Match(self.server, created["id"], {created["color"]: self.key})

    def join(self, match, **body):
        match.tokens[ok(self.post(f"/api/games/{match.id}/join", **body))["color"]] = self.key
        return match

    def play(self, opponent, **settings):
        """Starts a game, in which this player has White unless it is rated."""
        return opponent.join(self.invite(**settings))

    def follow(self, *topics):
        return Follower(self.server, *topics, key=self.key)


class Follower:
    """Follows topics on /api/live. `first` holds each topic's first frame."""

    def __init__(self, server, *topics, key=None, **options):
        url = f"ws://127.0.0.1:{server.port}/api/live"
        self.connection = connect(
            url, proxy=None, open_timeout=30, close_timeout=1, max_queue=None, **options
        )
        self.connection.__enter__()
        self.connection.send(json.dumps({"type": "hello", "topics": topics, **({"key": key} if key else {})}))
        self.first = {}
        while len(self.first) < len(topics):
            frame = self.receive()
            self.first[frame.get("topic") or frame.get("id")] = frame

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.connection.close()

    def receive(self):
        return json.loads(self.connection.recv(timeout=30))

    def until(self, condition):
        """Reads frames until one of them meets the condition, and returns it."""
        while not condition(frame := self.receive()):
            pass
        return frame
