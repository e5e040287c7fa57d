"""Works out from the log what the clocks showed after each action."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from app.games.model import clocks
from app.games.model.game import Clock, Game
from app.games.model.log import Entry
from app.rules import State
from app.rules.model.material import with_entry


class ClockTimes:
    """Follows the clocks through a game. Call `advance` for each of its moments in order."""

    def __init__(self, final: Clock, first_timed_turn: int, log: Iterable[Entry]) -> None:
        self._final, self._first_timed_turn = final, first_timed_turn
        self.clock = clocks.new_clock(final.control)
        # This maps a count of standing actions to the time that the actor had left on reaching it.
        self._left: dict[int, int] = {}
        count = 0
        for entry in log:
            count += len(entry.actions.split()) - (entry.kind == "undo")
            if entry.kind == "action" and entry.detail:
                self._left[count] = msgspec.json.decode(entry.detail)["left"]

    @classmethod
    def of(cls, game: Game, log: Iterable[Entry]) -> "ClockTimes | None":
        return cls(game.clock, game.first_timed_turn, log) if game.clock else None

    def advance(self, before: State, after: State, actions: int) -> None:
        clock = self.clock
        if clock.running is not None and actions in self._left:
            clock = replace(clock, remaining=with_entry(clock.remaining, clock.running, self._left[actions]))
        if after.actor is None:
            self.clock = self._final
        elif after.turn_number >= self._first_timed_turn:
            self.clock = clocks.hand_over(clock, before, after, 0)
