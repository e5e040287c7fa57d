"""Counts finished games in the order of their ends, so that the games of earlier releases count too."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.computer.balance.outcomes import outcomes_of
from app.games.model.game import Game
from app.games.model.log import Step, standing_steps
from app.games.service import Games
from app.games.storage.loading import load_games
from app.games.storage.reading import steps_of
from app.games.storage.tables import games
from app.rules import options_to_json
from app.rules.house_rules import options_text
from app.rules.model.options import NO_HOUSE_RULES
from app.store.db.engine import take_lock, upsert
from app.store.db.writer import Conflict
from app.store.store import Store
from app.study.review.queries import LEAST_TURNS

from .tables import played_here

# This row holds the time up to which all games that ended have been counted.
_COUNTED_TO = "counted_to"
# A game's end is dated before it is saved, so the count stays this far behind the present.
_LAG_MS = 15_000
_GAMES_AT_ONCE = 25
# Other endings say more about the players' evening than about the game.
_PLAYED_OUT = ("king_captured", "resignation", "timeout", "agreement", "turn_limit")


class PlayedHere:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games

    async def counts(self) -> dict[str, int]:
        """Returns the counts of `outcomes_of` under the standard rules, and `draws`.

        Under house rules, `rule.RULE` counts the decided games, and `won.rule.RULE` White's wins.
        """
        return await self._store.read(lambda connection: dict(connection.execute(select(played_here)).all()))

    async def count(self) -> None:
        while batch := await self._store.read(_next_batch, self._games.now().time - _LAG_MS):
            await self._store.write(_add, *batch)


def _counted_to(connection: Connection) -> int:
    return connection.scalar(select(played_here.c["count"]).filter_by(name=_COUNTED_TO)) or 0


def _next_batch(connection: Connection, until: int) -> tuple[int, Counter[str]] | None:
    """Returns where the count stands, and what the next games add to the counters and to that place."""
    since, ended = _counted_to(connection), games.c.ended_at
    times = select(ended).where(ended > since, ended <= until).order_by(ended).limit(_GAMES_AT_ONCE)
    if (last := max(connection.scalars(times), default=None)) is None:
        return None
    ids = select(games.c.id).where(ended > since, ended <= last, games.c.turns >= LEAST_TURNS)
    counted = list(filter(_counts, load_games(connection, connection.scalars(ids).all())))
    logs, counts = steps_of(connection, [game.id for game in counted]), Counter({_COUNTED_TO: last - since})
    for game in counted:
        counts.update(_counts_of(game, logs.get(game.id, ())))
    return since, counts


def _counts(game: Game) -> bool:
    by_people = all(seat and not seat.computer and not seat.bot for seat in game.seats)
    is_played_out = game.result is not None and game.result.reason in _PLAYED_OUT
    return by_people and is_played_out and not (game.start or game.voided or game.damaged)


def _counts_of(game: Game, log: Iterable[Step]) -> Counter[str]:
    assert game.result
    winner, options = game.result.winner, game.state.options
    if winner is None:
        return Counter(["draws"])
    played = ((it.seat, it.actions.partition(" ")[0]) for it in standing_steps(log) if it.seat is not None)
    counts = outcomes_of(played, winner)
    if not (chosen := options_to_json(options)):
        return counts
    alone = (NO_HOUSE_RULES._replace(**{name: getattr(options, name)}) for name in chosen)
    return Counter(
        {
            f"{prefix}rule.{rule}": counts[f"{prefix}white"]
            for rule in map(options_text, alone)
            for prefix in ("", "won.")
        }
    )


def _add(connection: Connection, since: int, counts: Counter[str]) -> None:
    """Raises Conflict if another process has counted these games first."""
    take_lock(connection)
    if _counted_to(connection) != since:
        raise Conflict
    add = upsert(connection, played_here)
    total = {"count": played_here.c["count"] + add.excluded["count"]}
    rows = [{"name": name, "count": count} for name, count in counts.items()]
    connection.execute(add.on_conflict_do_update(index_elements=["name"], set_=total), rows)
