"""Plays a line of actions by the real rules, and shows it as one seat would see it.

The tutorial, the puzzles and the coach's exercises all build on this. Nothing is stored: each request
brings its actions, and they are played from the start.
"""

from dataclasses import dataclass, replace
from typing import TypedDict

from app.games.history.replay import moments_of, table_view
from app.games.model.events import Event
from app.games.model.refusal import illegal
from app.games.views.wire import Players, TableView
from app.rules import IllegalAction, State, replay
from app.rules.records import Record, record_to_json
from app.rules.steps import Step

_UNNAMED: Players = {"white": {"name": ""}, "black": {"name": ""}}


class VariationFrame(TypedDict):
    view: TableView
    events: list[Event]


@dataclass(frozen=True)
class Variation:
    """A variation is a start and the actions that were played from it, including those of chance."""

    # The record gives the rules, the starting position, the players and the actions. It has no result.
    record: Record
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, record: Record) -> "Variation":
        return cls(replace(record, actions=(), result=None), ()).then(*record.actions)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.record.start

    def then(self, *actions: str) -> "Variation":
        """Returns the variation that goes on with the actions. Raises Refusal if one of them is illegal."""
        try:
            steps = (*self.steps, *replay(self.state, actions))
        except IllegalAction as error:
            raise illegal(error) from None
        return Variation(replace(self.record, actions=(*self.record.actions, *actions)), steps)

    def frames(self, seat: int | None, since: int) -> tuple[list[Event], list[VariationFrame]]:
        """Returns the events of the first `since` actions, and a frame for each later decision or the end.

        The last frame is always among them. A frame holds its view and the events that led there.
        """
        moments = list(moments_of(self.record, seat, open_hands=False))
        first = sum(moment.actions <= since for moment in moments[:-1])
        players = _UNNAMED | record_to_json(replace(self.record, actions=()))["players"]
        return [event for moment in moments[:first] for event in moment.events], [
            {"view": table_view(moment, seat, "", players, moment.actions), "events": moment.events}
            for moment in moments[first:]
        ]

    def last_frame(self, seat: int | None) -> VariationFrame:
        """Returns the latest view, with all events from the start."""
        earlier, [frame] = self.frames(seat, len(self.steps))
        return {"view": frame["view"], "events": earlier + frame["events"]}
