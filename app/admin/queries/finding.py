"""Finding games. A page is read from where the last one ended, so its cost does not grow with the table."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, func, literal, or_, select, tuple_

from app.store.db.engine import is_sqlite
from app.store.db.tables import games, name_tails
from app.store.queries.name_tails import TAIL_LENGTH

# A name with fewer hits is looked up in its index. One with more fills a page soon in the list's own order.
_RARE_NAME_HITS = 600
_LAST_CHARACTER = "\U0010ffff"


class Filter(NamedTuple):
    """None lets every game pass. `name` is a part of a search key; `until` is exclusive."""

    game_id: str | None = None
    name: str | None = None
    status: str | None = None
    winner: str | None = None
    reason: str | None = None
    since: int | None = None
    until: int | None = None


class Order(NamedTuple):
    """By a column and then by id. Games in which the column is not set are left out."""

    column: str
    descending: bool


class Place(NamedTuple):
    """Where a game stands in an order."""

    value: int
    game_id: str


def find_games(
    connection: Connection, wanted: Filter, order: Order, after: Place | None, limit: int
) -> list[Place]:
    """The next games after a place."""
    source = _candidates(connection, wanted.name)
    keys = (source.c[order.column], source.c.id)
    query = select(*keys).where(keys[0].is_not(None), *_conditions(connection, source, wanted))
    if after:
        bound = tuple_(literal(after.value, keys[0].type), literal(after.game_id))
        query = query.where(tuple_(*keys) < bound if order.descending else tuple_(*keys) > bound)
    query = query.order_by(*(key.desc() if order.descending else key for key in keys)).limit(limit)
    return [Place(*row) for row in connection.execute(query)]


def _candidates(connection: Connection, name: str | None) -> FromClause:
    if not name:
        return games
    tail, start = name_tails.c.tail, name[:TAIL_LENGTH]
    hits = select(name_tails.c.game_id).where(tail >= start, tail <= start + _LAST_CHARACTER)
    hits = hits.order_by(tail).limit(_RARE_NAME_HITS)
    if connection.scalar(select(func.count()).select_from(hits.subquery())) == _RARE_NAME_HITS:
        return games
    listed = (column for column in games.c if column is not games.c.snapshot)
    # The second limit cuts nothing off. It keeps the planner from trading this look-up for another index.
    return select(*listed).where(games.c.id.in_(hits)).limit(_RARE_NAME_HITS).subquery()


def _conditions(connection: Connection, source: FromClause, wanted: Filter) -> list[ColumnElement[Any]]:
    equal = {"id": wanted.game_id, "status": wanted.status, "winner": wanted.winner, "reason": wanted.reason}
    conditions = [source.c[column] == value for column, value in equal.items() if value is not None]
    if wanted.since is not None:
        conditions.append(source.c.created_at >= wanted.since)
    if wanted.until is not None:
        conditions.append(source.c.created_at < wanted.until)
    if wanted.name:
        position = func.instr if is_sqlite(connection) else func.strpos
        conditions.append(
            or_(*(position(source.c[key], wanted.name) > 0 for key in ("white_key", "black_key")))
        )
    return conditions
