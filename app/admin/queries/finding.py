"""Finds games. A page is read from where the last one ended, so its cost does not grow with the table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, FromClause, Select, func, literal, or_, select, tuple_

from app.admin.tables import name_tails
from app.games.storage.tables import IS_CHAT, entries, games
from app.plain_text import search_key
from app.players.identity.tables import player_games
from app.players.moderation.tables import reports
from app.store.db.engine import is_sqlite

from .name_tails import TAIL_LENGTH

# A name with fewer hits is looked up in its index. With more, scanning in the list's order soon fills a page.
_RARE_HITS = 600
MAX_MESSAGES_SEARCHED = 20_000
_LAST_CHARACTER = "\U0010ffff"


# These are the search keys of one term. Any of them may fit.
Spellings = tuple[str, ...]


class Filter(NamedTuple):
    """None lets every game pass. `names` are parts of search keys; `until` is exclusive."""

    game_id: str | None = None
    names: tuple[Spellings, ...] = ()
    status: str | None = None
    winner: str | None = None
    reason: str | None = None
    since: int | None = None
    until: int | None = None
    unchanged_since: int | None = None
    # This is a part of a chat message's search key.
    said: Spellings = ()
    rated: bool | None = None
    # This is `open` or `ever`.
    reported: str | None = None
    player_id: str | None = None


class Order(NamedTuple):
    """Sorts by a column and then by id. Games in which the column is not set are left out."""

    column: str
    descending: bool


class Place(NamedTuple):
    """Says where a game stands in an order."""

    value: int
    game_id: str


def find_games(
    connection: Connection, wanted: Filter, order: Order, after: Place | None, limit: int
) -> list[Place]:
    """Returns the next games after a place."""
    source = _candidates(connection, wanted)
    keys = (source.c[order.column], source.c.id)
    query = select(*keys).where(keys[0].is_not(None), *_conditions(connection, source, wanted))
    if after:
        bound = tuple_(literal(after.value, keys[0].type), literal(after.game_id))
        query = query.where(tuple_(*keys) < bound if order.descending else tuple_(*keys) > bound)
    query = query.order_by(*(key.desc() if order.descending else key for key in keys)).limit(limit)
    return [Place(*row) for row in connection.execute(query)]


class _Said(msgspec.Struct):
    text: str = ""


def find_in_chat(
    connection: Connection, wanted: Filter, order: Order, after: Place | None
) -> tuple[list[Place], dict[str, str], bool]:
    """Returns all games after a place, each one's latest fitting message, and whether any went unread.

    The text has no index, which would be a second copy to erase. So only the latest messages are read.
    """
    source = _candidates(connection, wanted)
    value = source.c[order.column]
    query = select(value, source.c.id, entries.c.events).join(entries, entries.c.game_id == source.c.id)
    query = query.where(IS_CHAT, value.is_not(None), *_conditions(connection, source, wanted))
    rows = connection.execute(query.order_by(entries.c.at.desc()).limit(MAX_MESSAGES_SEARCHED)).all()
    decode, hits = msgspec.json.Decoder(tuple[_Said]).decode, dict[Place, str]()
    for sorted_by, game_id, events in rows:
        with suppress(msgspec.DecodeError):
            if any(map(search_key(text := decode(events)[0].text).__contains__, wanted.said)):
                hits.setdefault(Place(sorted_by, game_id), text)
    places = sorted(hits, reverse=order.descending)
    if after:
        places = [place for place in places if (place < after if order.descending else place > after)]
    return places, {place.game_id: hits[place] for place in places}, len(rows) == MAX_MESSAGES_SEARCHED


def _listed_elsewhere(wanted: Filter) -> Iterator[Select[str]]:
    """Yields a query for games' ids for each criterion that another table answers."""
    if wanted.player_id:
        yield select(player_games.c.game_id).filter_by(player_id=wanted.player_id)
    if wanted.reported:
        every = select(reports.c.game_id)
        yield every.filter_by(closed_at=None) if wanted.reported == "open" else every


def _holding(name: Spellings) -> Select[str]:
    tail, starts = name_tails.c.tail, [each[:TAIL_LENGTH] for each in name]
    query = select(name_tails.c.game_id).where(
        or_(*((tail >= each) & (tail <= each + _LAST_CHARACTER) for each in starts))
    )
    # The order makes the planner use the index for one range. For several, it would sort all their hits.
    return query.order_by(tail) if len(starts) == 1 else query


def _candidates(connection: Connection, wanted: Filter) -> FromClause:
    for selection in (*_listed_elsewhere(wanted), *map(_holding, wanted.names)):
        hits = selection.limit(_RARE_HITS)
        if connection.execute(select(func.count()).select_from(hits.subquery())).scalar_one() < _RARE_HITS:
            listed = (column for column in games.c if column is not games.c.snapshot)
            # This limit cuts nothing off. It keeps the planner from trading the look-up for another index.
            return select(*listed).where(games.c.id.in_(hits)).limit(_RARE_HITS).subquery()
    return games


def _conditions(connection: Connection, source: FromClause, wanted: Filter) -> list[ColumnElement[Any]]:
    equal = {"id": wanted.game_id, "status": wanted.status, "winner": wanted.winner, "reason": wanted.reason}
    conditions = [source.c[column] == value for column, value in equal.items() if value is not None]
    if wanted.since is not None:
        conditions.append(source.c.created_at >= wanted.since)
    if wanted.until is not None:
        conditions.append(source.c.created_at < wanted.until)
    if wanted.unchanged_since is not None:
        conditions.append(source.c.updated_at <= wanted.unchanged_since)
    if wanted.rated is not None:
        conditions.append(source.c.rated.is_not(None) if wanted.rated else source.c.rated.is_(None))
    conditions += map(source.c.id.in_, _listed_elsewhere(wanted))
    position = func.instr if is_sqlite(connection) else func.strpos
    return conditions + [
        or_(*(position(source.c[key], each) > 0 for key in ("white_key", "black_key") for each in name))
        for name in wanted.names
    ]
