"""Writes the records of many games as JSON lines."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection

from app.games.model.game import Game
from app.games.storage.reading import actions_of
from app.rules.records import record_to_json

from .records import record_of


def record_lines(connection: Connection, games: Iterable[Game]) -> list[str]:
    """Returns a line of JSON for each game that was played, is over and is not damaged."""
    played = [game for game in games if game.result and game.started_at is not None and not game.damaged]
    logs = actions_of(connection, [game.id for game in played])
    # A game that was deleted a moment ago has no log any more.
    records = (record_to_json(record_of(game, logs[game.id])) for game in played if game.id in logs)
    # The lines are ASCII, so that no character of a name can act on a terminal or end a line.
    return [json.dumps(record, separators=(",", ":")) + "\n" for record in records]
