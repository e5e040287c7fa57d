"""The record of a finished game."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.transitions.endings import result_json
from app.games.views.view import fairness_of, players_of
from app.store.queries.reading import Entry

RECORD_FORMAT = 1


def standing_actions(log: Iterable[Entry]) -> list[str]:
    """The game as it stands: every action, chance's too, without those that were undone."""
    actions: list[str] = []
    for entry in log:
        if entry.kind == "undo":
            actions.pop()
        actions += entry.actions.split()
    return actions


def iso_time(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def record_of(game: Game, actions: list[str]) -> dict[str, Any]:
    if game.result is None:
        raise Refusal("game_running", "the record shows both hands, so it waits until the game is over")
    dates = {"created_at": game.created_at, "started_at": game.started_at, "ended_at": game.ended_at}
    return {
        "format": RECORD_FORMAT,
        "rules": game.edition,
        "id": game.id,
        "options": {name: True for name, value in game.state.options._asdict().items() if value},
        "players": players_of(game),
        **({"clock": game.clock.control.as_json()} if game.clock else {}),
        **{name: iso_time(time) for name, time in dates.items() if time is not None},
        "actions": actions,
        "result": result_json(game.result),
        "fairness": fairness_of(game),
    }
