"""Limits sizes, times and rates. Rates are counted per process, and allow a school behind one address."""

import asyncio
import math
import re
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from typing import NamedTuple

from app.games.model.game import Credential
from app.games.model.refusal import Refusal
from app.rules.records import MAX_RECORD_BYTES

MAX_BODY_BYTES = 16 * 1024
# These routes take a file, and check its contents themselves.
UPLOAD_BYTES = {"/api/replays": MAX_RECORD_BYTES, "/api/replays/position": MAX_RECORD_BYTES}
# The analysis board sends all the actions of a game, and a tournament's description may be all emoji.
LONG_BODY_BYTES = {"/api/analysis": MAX_RECORD_BYTES // 4, "/api/tournaments": 2 * MAX_BODY_BYTES}
BODY_SECONDS = 30
MAX_FRAME_BYTES = 8192
# A frame that is a little too large gets an error. One above this size closes the socket unread.
MAX_READ_FRAME_BYTES = 8 * MAX_FRAME_BYTES
# A client that does not read is dropped when a frame has waited this long, or this many frames wait.
STALL_SECONDS = 10
MAX_WAITING_FRAMES = 1000
# So many requests that are no part of play run at once. One that takes longer gives up its place.
OTHERS_AT_ONCE = 2
READING_TURN_SECONDS, OTHER_TURN_SECONDS = 0.01, 0.004
# The admin's requests run one at a time, and so do readings of a whole log. A slow one gives up its place.
LONG_TURN_SECONDS = 1
# Each turn of the event loop lets in this many requests of play, and writes to this many spectators.
ARRIVALS_AT_ONCE = 2
SPECTATORS_AT_ONCE = 16
# So many replays, lines and QR codes may wait for the process that works them out.
MAX_CALCULATIONS_WAITING = 300
MAX_JSON_DEPTH = 16
HELLO_SECONDS = 10
MAX_TOPICS = 16
MAX_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 500
MAX_REPORT_LENGTH = 2000
_MAX_BUCKETS = 100_000
# An action needs several turns of the event loop, and should not wait for a crowd's page in each.
_TURNS_OF_AN_ACTION = 5


class Rate(NamedTuple):
    what: str
    burst: int
    per_second: float


# These rates are counted per address.
REQUESTS = Rate("requests", 3000, 200)
NEW_GAMES = Rate("new games", 300, 1 / 6)
SEEDS = Rate("seeds", 600, 1 / 3)
REPORTS = Rate("reports", 100, 1 / 30)
# A long game or a large file counts as several replays.
REPLAYS = Rate("replays", 300, 2)
ACTIONS_PER_REPLAY = 500
BYTES_PER_REPLAY = 16 * 1024
POSITION_CHECKS = Rate("position checks", 600, 40)
QR_CODES = Rate("QR codes", 200, 2)
ANALYSES = Rate("analyses", 120, 1 / 20)
# An exercise from a long game counts as several.
EXERCISES = Rate("answers to exercises", 600, 10)
ACTIONS_PER_EXERCISE = 300
VERDICTS = Rate("answers for the computer to judge", 200, 1)
LINES = Rate("lines on the analysis board", 1500, 30)
SEARCHES = Rate("positions for the computer to search", 300, 4)
PICTURES = Rate("pictures", 60, 1)
HINTS = Rate("hints", 200, 1)
NEW_PLAYERS = Rate("new players", 300, 1 / 6)
CODE_TRIES = Rate("tries of a code", 300, 1 / 6)
NEW_TOURNAMENTS = Rate("new tournaments", 60, 1 / 60)
# These rates are counted per player.
TOURNAMENT_CHANGES = Rate("changes to tournaments", 200, 1)
BLOCKS = Rate("blocks", 60, 1 / 2)
DOWNLOADS = Rate("downloads", 10, 1 / 60)
RENAMES = Rate("new names", 30, 1 / 60)
LINKS = Rate("codes and links", 60, 1 / 10)
LIST_CHANGES = Rate("changes to your games and devices", 1000, 2)
PREFERENCES = Rate("changes to your settings and puzzles", 200, 1)
INVITATIONS = Rate("public invitations and challenges", 60, 1 / 15)
# This rate is counted per pair of challenger and challenged player.
CHALLENGES = Rate("challenges to this player", 10, 1 / 360)
# These rates are counted per seat.
ACTIONS = Rate("actions", 300, 30)
RESCUES = Rate("searches for a rescue", 100, 3)
CHAT = Rate("messages", 15, 1)
SUBSCRIPTIONS = Rate("push subscriptions", 20, 1 / 3)
# This rate is counted per socket.
FRAMES = Rate("frames", 400, 50)


class Limiter:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        # Maps each bucket to the time at which it is full again. The least recently used comes first.
        self._full_at: OrderedDict[tuple[Rate, object], float] = OrderedDict()

    def spend(self, rate: Rate, key: object, count: int = 1) -> None:
        """Takes `count` from the key's bucket, or takes nothing and raises `rate_limited`."""
        if not self._enabled or not count:
            return
        now = time.monotonic()
        full_at = max(now, self._full_at.get((rate, key), now)) + min(count, rate.burst) / rate.per_second
        wait = full_at - now - rate.burst / rate.per_second
        if wait > 1e-6:
            seconds = math.ceil(wait)
            raise Refusal(
                "rate_limited", f"too many {rate.what}; try again in {seconds} s", retry_after=seconds
            )
        self._full_at[rate, key] = full_at
        self._full_at.move_to_end((rate, key))
        while len(self._full_at) > _MAX_BUCKETS or next(iter(self._full_at.values())) < now:
            self._full_at.popitem(last=False)

    def spend_for_seat(self, rate: Rate, game_id: str, credential: Credential | None, count: int = 1) -> None:
        """Charges the seat's bucket. A request without a credential is free, as it will be refused anyway."""
        if credential is not None:
            self.spend(rate, hash((game_id, credential)), count)


class Throttle:
    """Lets only a few tasks go on in each turn of the event loop, so that games are served between them."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)

    @property
    def is_full(self) -> bool:
        return self._places.locked()

    async def wait(self) -> None:
        async with self._places:
            await asyncio.sleep(0)

    @asynccontextmanager
    async def holding(self, seconds: float) -> AsyncIterator[None]:
        """Keeps a place during the block, but for no more than so many seconds."""
        turns = _TURNS_OF_AN_ACTION if self.is_full else 1
        await self._places.acquire()
        with ExitStack() as place:
            place.callback(self._places.release)
            for _ in range(turns):
                await asyncio.sleep(0)
            place.callback(asyncio.get_running_loop().call_later(seconds, place.close).cancel)
            yield


_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]', re.DOTALL)


def check_json_depth(text: bytes) -> None:
    """Refuses deeply nested JSON. Call this before parsing, because parsers recurse."""
    if text.count(b"[") + text.count(b"{") <= MAX_JSON_DEPTH:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in b"[{") - (token in b"]}")
        if depth > MAX_JSON_DEPTH:
            raise Refusal("invalid_request", f"JSON may be nested {MAX_JSON_DEPTH} levels deep")
