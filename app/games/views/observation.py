"""Turns a seat's `Observation` into JSON, for a bot that uses the rules package."""

from typing import Any, NotRequired, TypedDict

from app.games.model.clocks import charge
from app.games.model.game import Game
from app.rules import observe, options_to_json


class ObservationView(TypedDict):
    version: int
    edition: int
    observation: dict[str, Any]
    # The time is in milliseconds, and is given only while the seat's clock runs.
    time_left: NotRequired[int]


def observation_of(game: Game, seat: int, play_time: int) -> ObservationView:
    """Returns what the seat knows of a running game. Fields that are None, like `winner`, are left out."""
    seen = observe(game.state, seat)
    fields = {name: value for name, value in seen._asdict().items() if value is not None}
    named = {"options": options_to_json(seen.options), "pending": [task._asdict() for task in seen.pending]}
    view: ObservationView = {"version": game.version, "edition": game.edition, "observation": fields | named}
    if game.clock and game.clock.running == seat:
        view["time_left"] = max(0, charge(game.clock, play_time)[0].remaining[seat])
    return view
