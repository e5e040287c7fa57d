"""Sums up the errors in a player's latest games, and has those games analysed while the server is idle."""

import time
from collections import Counter
from contextlib import suppress
from typing import Final, NotRequired, TypedDict

import msgspec

from app.games.model.lifecycle import GameChanged, GameEnded
from app.games.model.refusal import Refusal
from app.rules.coaching.reasons import KIND_OF, Kind
from app.rules.model.material import COLOR_NAMES
from app.store.store import Store

from . import queries
from .analysis import Analyst
from .report import Report, is_outdated

LATEST_GAMES: Final = 20
# Older wishes give way to newer ones. They are made again when their player looks at the page.
_MAX_WISHES: Final = 1000
# Its players may ask for a game's review themselves, so it is not analysed sooner than this after its end.
_SECONDS_AFTER_THE_END: Final = 60
# The server is not idle if its games have changed more often than this since it last looked.
_MAX_CHANGES: Final = 20


class JudgedGame(TypedDict):
    id: str
    ended_at: int
    error_by_step: dict[str, float]


class CommonestMistake(TypedDict):
    kind: Kind
    count: int
    # The player has made so many mistakes of any kind in these games.
    total: int


class Progress(TypedDict):
    # The latest game comes first.
    games: list[JudgedGame]
    # This many of the latest games are still to be analysed.
    waiting: int
    commonest: NotRequired[CommonestMistake]


class Tracker:
    def __init__(self, store: Store, analyst: Analyst) -> None:
        self._store, self._analyst = store, analyst
        # Maps each game that is to be analysed to the time from which it may be.
        self._wishes: dict[str, float] = {}
        self._changes = 0

    async def progress_of(self, player_id: str) -> Progress:
        progress: Progress = {"games": [], "waiting": 0}
        kinds, total = Counter[Kind](), 0
        rows = await self._store.read(queries.latest_analyses, player_id, LATEST_GAMES)
        for game_id, color, ended_at, content in rows:
            report: Report | None = msgspec.json.decode(content) if content else None
            if report is None or is_outdated(report):
                self._wish(game_id, 0)
                progress["waiting"] += 1
                continue
            errors = report["players"][COLOR_NAMES[color]]["error_by_step"]
            progress["games"].append({"id": game_id, "ended_at": ended_at, "error_by_step": errors})
            own = [each for each in report["mistakes"] if each["player"] == COLOR_NAMES[color]]
            kinds.update(KIND_OF[each["reason"]["code"]] for each in own if "reason" in each)
            total += len(own)
        for kind, count in kinds.most_common(1):
            progress["commonest"] = {"kind": kind, "count": count, "total": total}
        return progress

    def note_change(self, _: GameChanged) -> None:
        self._changes += 1

    def note_end(self, event: GameEnded) -> None:
        game = event.game
        if game.turn_number >= queries.LEAST_TURNS and any(
            it and it.player and not it.bot for it in game.seats
        ):
            self._wish(game.id, time.monotonic() + _SECONDS_AFTER_THE_END)

    async def analyse_if_idle(self) -> None:
        """Starts the analysis of one game, first of those that a player has looked for."""
        changes, self._changes = self._changes, 0
        if not self._wishes or changes > _MAX_CHANGES or not self._analyst.is_idle:
            return
        game_id = min(self._wishes, key=self._wishes.__getitem__)
        if self._wishes[game_id] <= time.monotonic():
            del self._wishes[game_id]
            # The game may have been deleted meanwhile.
            with suppress(Refusal):
                await self._analyst.request(game_id, "", lambda: None)

    def _wish(self, game_id: str, due: float) -> None:
        self._wishes[game_id] = due
        if len(self._wishes) > _MAX_WISHES:
            del self._wishes[next(iter(self._wishes))]
