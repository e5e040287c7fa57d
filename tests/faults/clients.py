"""Defines clients that play at random, and that repeat a request after silence or `unavailable`."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.matches import merged

_RESEND_SECONDS = 1
_SILENCE_SECONDS = 4
_LONGEST_THOUGHT = 0.04


class Ledger:
    """Records everything that the clients were told, to be compared with the database."""

    def __init__(self):
        # These map (game, colour, request id) to the frame, and to the versions or errors that answered it.
        self.sent = {}
        self.acknowledged = defaultdict(set)
        self.refused = defaultdict(set)
        self.counts = Counter()
        self.complaints = []

    def note(self, key, answer):
        """Records an answer, and returns whether it is final."""
        code = answer["error"]["code"] if "error" in answer else None
        self.counts[code or "ack"] += 1
        if code is None:
            self.acknowledged[key].add(answer["version"])
        elif code != "unavailable":
            self.refused[key].add(code)
        return code != "unavailable"


class Client:
    """Acts as a browser tab. It keeps its view from diffs alone, and reconnects only if its socket fails."""

    def __init__(self, arena, rng, game_id, color, token):
        self.game_id, self.color, self.token = game_id, color, token
        self.view = self.presence = self.pending = None
        self.last_event = 0
        self.online = self.dismissed = False
        self._arena, self._ledger, self._rng = arena, arena.ledger, rng
        self._sent_at = 0

    @property
    def finished(self):
        return self.view is not None and self.view["status"] == "over" and not self.pending

    async def run(self):
        """Stays connected even after the game's end, as another tab's chat message may still come."""
        while not self.dismissed:
            url = f"ws://127.0.0.1:{self._rng.choice(self._arena.client_proxies).port}/api/games/{self.game_id}/ws"
            with suppress(OSError, WebSocketException):
                options = {"open_timeout": _SILENCE_SECONDS, "close_timeout": 0, "ping_interval": None}
                async with connect(url, proxy=None, **options) as socket:
                    await self._converse(socket)
            self.online = False
            await asyncio.sleep(self._rng.uniform(0.05, 0.2))

    async def _converse(self, socket):
        await socket.send(json.dumps({"type": "hello"} | ({"token": self.token} if self.token else {})))
        heard_at = pinged_at = time.monotonic()
        self._sent_at = 0
        # The server answers in order, so a request that waits for the database holds up the pongs too.
        while not self.dismissed and time.monotonic() - heard_at < _SILENCE_SECONDS * (
            2 if self.pending else 1
        ):
            try:
                async with asyncio.timeout(self._rng.uniform(0, _LONGEST_THOUGHT) if self._may_act else 0.25):
                    self._hear(json.loads(await socket.recv()))
                heard_at = time.monotonic()
            except TimeoutError:
                if self._may_act:
                    await self.submit(self._choose())
            if self.pending and self.online and time.monotonic() - self._sent_at > _RESEND_SECONDS:
                await self._send(socket)
            if time.monotonic() - max(heard_at, pinged_at) > 1:
                pinged_at = time.monotonic()
                await socket.send('{"type":"ping"}')

    @property
    def _may_act(self):
        return self._arena.playing and self.online and not self.pending and "legal" in self.view

    def _choose(self):
        luck, version = self._rng.random(), self.view["version"]
        if luck < 0.02:
            frame = {"type": "chat", "text": "Good luck!"}
        elif luck < 0.1 and self.view["hints"].get("undo"):
            frame = {"type": "undo", "version": version}
        else:
            frame = {"type": "action", "version": version, "action": self._rng.choice(self.view["legal"])}
        return frame

    async def submit(self, frame):
        self.pending, self._sent_at = frame | {"id": f"{self._rng.getrandbits(64):x}"}, 0
        self._ledger.sent[self.game_id, self.color, self.pending["id"]] = self.pending

    async def _send(self, socket):
        self._sent_at, frame = time.monotonic(), self.pending
        copies = 1
        if self._rng.random() < 0.1:
            self._ledger.counts["duplicate"] += 1
            self._arena.spawn(self._post(frame))
            copies = 2
        for _ in range(copies):
            await socket.send(json.dumps(frame))

    async def _post(self, frame):
        """Repeats the request over HTTP, on any of the servers."""
        route = "actions" if frame["type"] == "action" else frame["type"]
        body = {name: value for name, value in frame.items() if name != "type"}
        with suppress(httpx.TransportError):
            answer = await self._arena.post(self._rng, f"/{self.game_id}/{route}", body, self.token)
            self._ledger.note((self.game_id, self.color, frame["id"]), answer)

    def _hear(self, frame):
        self.presence = frame.get("presence", self.presence)
        if frame["type"] == "snapshot":
            if self.view and frame["view"]["version"] < self.view["version"]:
                self._ledger.complaints.append(f"{self.game_id} went back from {self.view['version']}")
            self.view, self.last_event, self.online = frame["view"], frame["events"][-1]["n"], True
            self._ledger.counts["snapshot"] += 1
        elif frame["type"] == "diff":
            self.view = merged(self.view, frame["patch"])
            for event in frame["events"]:
                if event["n"] != self.last_event + 1:
                    self._ledger.complaints.append(
                        f"{self.game_id}: event {event['n']} after {self.last_event}"
                    )
                self.last_event = event["n"]
        elif "id" in frame:
            final = self._ledger.note((self.game_id, self.color, frame["id"]), frame)
            if final and self.pending and self.pending["id"] == frame["id"]:
                self.pending = None
        elif frame["type"] == "error":
            self._ledger.counts[frame["error"]["code"]] += 1
