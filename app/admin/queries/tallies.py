"""Keeps the counters over all games, so that the overview need not read the games."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from app.admin.tables import tallies
from app.games.model.game import Game
from app.games.model.lifecycle import GameCreated, GameDeleted, GameEnded, GameEvent, GameStarted
from app.games.storage.saving import outcome_of, turns_of
from app.store.db.engine import upsert

Tallies = Counter[tuple[str, str]]


def count(connection: Connection, events: Sequence[GameEvent]) -> None:
    changes = Tallies()
    for event in events:
        match event:
            case GameCreated(game):
                changes.update([("status", "waiting"), _day(game)])
            case GameStarted():
                changes.update({("status", "waiting"): -1, ("status", "playing"): 1})
            case GameEnded(game):
                changes["status", "waiting" if game.started_at is None else "playing"] -= 1
                changes.update(Tallies([("status", "over")]) + _of_result(game))
            case GameDeleted(game):
                changes.subtract(Tallies([("status", game.status), _day(game)]) + _of_result(game))
    # Every process writes the counters at once and in the same order, so that two cannot deadlock.
    if rows := [{"name": name, "key": key, "count": by} for (name, key), by in sorted(changes.items()) if by]:
        add = upsert(connection, tallies)
        total = {"count": tallies.c["count"] + add.excluded["count"]}
        connection.execute(add.on_conflict_do_update(index_elements=["name", "key"], set_=total), rows)


def _day(game: Game) -> tuple[str, str]:
    return "day", datetime.fromtimestamp(game.created_at / 1000, UTC).date().isoformat()


def _of_result(game: Game) -> Tallies:
    if game.result is None:
        return Tallies()
    counts = Tallies({("die", str(face)): rolled for face, rolled in enumerate(game.rolls, 1)})
    counts["reason", game.result.reason] = 1
    if outcome := outcome_of(game):
        counts.update([("winner", outcome), ("turns", str(turns_of(game)))])
    return counts
