"""A seat's `Observation` as JSON, for a bot that uses the rules package."""

from typing import Any, TypedDict

from app.games.model.game import Game
from app.rules import observe, options_to_json


class ObservationView(TypedDict):
    version: int
    edition: int
    observation: dict[str, Any]


def observation_of(game: Game, seat: int) -> ObservationView:
    """Of a running game, so there is no `winner`."""
    seen = observe(game.state, seat)
    fields = {name: value for name, value in seen._asdict().items() if value is not None}
    named = {"options": options_to_json(seen.options), "pending": [task._asdict() for task in seen.pending]}
    return {"version": game.version, "edition": game.edition, "observation": fields | named}
