"""Stores which puzzles a player has solved. Nobody else sees that, so the player's word is taken."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from sqlalchemy import Connection, select

from app.games.service import Games
from app.players.identity.events import PlayersMerged
from app.players.identity.model import Player
from app.players.identity.queries.players import require_locked
from app.store.db.engine import upsert
from app.store.store import Store

from .collection import all_puzzles, day_of
from .tables import puzzle_days, puzzle_outcomes

# A missed puzzle is `due` once its turn has come again.
Outcome = Literal["solved", "missed", "due"]


class SolvedPuzzles(TypedDict):
    outcomes: dict[str, Outcome]
    # The daily puzzle was solved on these days, which count from 1970 in UTC.
    days: list[int]


class Progress:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games

    async def of(self, player: Player) -> SolvedPuzzles:
        return await self._store.read(_read, player.id)

    async def add(self, player: Player, news: SolvedPuzzles) -> SolvedPuzzles:
        """Adds to the progress, and returns all of it. Unknown puzzles and days to come are left out."""
        today = day_of(self._games.now().time)
        outcomes = {
            puzzle: outcome for puzzle, outcome in news["outcomes"].items() if puzzle in all_puzzles()
        }
        days = [day for day in news["days"] if day <= today]

        def write(connection: Connection) -> SolvedPuzzles:
            require_locked(connection, player.id)
            _add(connection, player.id, {"outcomes": outcomes, "days": days})
            return _read(connection, player.id)

        return await self._store.write(write)


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for _, kept, merged in events:
        _add(connection, kept.id, _read(connection, merged.id))


def export(connection: Connection, player: Player) -> dict[str, object]:
    return {"puzzles": _read(connection, player.id)}


def _read(connection: Connection, player_id: str) -> SolvedPuzzles:
    outcomes = select(*puzzle_outcomes.c["puzzle_id", "outcome"]).filter_by(player_id=player_id)
    days = select(puzzle_days.c.day).filter_by(player_id=player_id).order_by(puzzle_days.c.day)
    return {"outcomes": dict(connection.execute(outcomes).all()), "days": list(connection.scalars(days))}


def _add(connection: Connection, player_id: str, news: SolvedPuzzles) -> None:
    """Adds outcomes and days. A puzzle that was solved once stays solved."""
    if rows := [
        {"player_id": player_id, "puzzle_id": puzzle, "outcome": outcome}
        for puzzle, outcome in news["outcomes"].items()
    ]:
        put = upsert(connection, puzzle_outcomes)
        unless_solved = put.on_conflict_do_update(
            index_elements=["player_id", "puzzle_id"],
            set_={"outcome": put.excluded.outcome},
            where=puzzle_outcomes.c.outcome != "solved",
        )
        connection.execute(unless_solved, rows)
    if days := [{"player_id": player_id, "day": day} for day in news["days"]]:
        connection.execute(upsert(connection, puzzle_days).on_conflict_do_nothing(), days)
