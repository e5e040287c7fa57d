"""Stores who has blocked whom. A block works both ways, and only its maker can see or lift it."""

from collections import defaultdict
from collections.abc import Collection
from itertools import permutations

from sqlalchemy import Connection, delete, func, or_, select, update

from app.games.model.refusal import Refusal
from app.players.identity.model import Player
from app.store.db.chunks import in_chunks
from app.store.db.engine import upsert

from .tables import blocks
from .wire import BlockedPlayer

MAX_BLOCKS = 1000
_columns = blocks.c


def involving(connection: Connection, ids: Collection[str]) -> dict[str, set[str]]:
    """Maps each of these players who is part of a block to everyone whom they block or are blocked by."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for chunk in in_chunks(ids):
        for own, other in permutations([_columns.player_id, _columns.blocked_id]):
            for player_id, other_id in connection.execute(select(own, other).where(own.in_(chunk))):
                found[player_id].add(other_id)
    return dict(found)


def between(connection: Connection, one: str, other: str) -> bool:
    if not one or not other:
        return False
    pair = (one, other)
    query = select(_columns.player_id).where(_columns.player_id.in_(pair), _columns.blocked_id.in_(pair))
    return connection.execute(query).first() is not None


def add(connection: Connection, player_id: str, blocked: Player, now: int) -> None:
    others = select(func.count()).where(_columns.player_id == player_id, _columns.blocked_id != blocked.id)
    if connection.execute(others).scalar_one() >= MAX_BLOCKS:
        raise Refusal("invalid_request", f"at most {MAX_BLOCKS} players can be blocked")
    row = {"player_id": player_id, "blocked_id": blocked.id, "name": blocked.name, "created_at": now}
    connection.execute(upsert(connection, blocks).on_conflict_do_nothing(), row)


def remove(connection: Connection, player_id: str, blocked_id: str) -> None:
    connection.execute(delete(blocks).filter_by(player_id=player_id, blocked_id=blocked_id))


def made_by(connection: Connection, player_id: str) -> list[BlockedPlayer]:
    rows = connection.execute(select(blocks).filter_by(player_id=player_id).order_by(_columns.created_at))
    return [{"id": row.blocked_id, "name": row.name, "created_at": row.created_at} for row in rows]


def rename(connection: Connection, blocked_id: str, name: str) -> None:
    connection.execute(update(blocks).filter_by(blocked_id=blocked_id).values(name=name))


def count_against(connection: Connection, player_id: str) -> int:
    return connection.execute(select(func.count()).where(_columns.blocked_id == player_id)).scalar_one()


def carry_over(connection: Connection, kept: str, merged: str) -> None:
    query = select(blocks).where(or_(_columns.player_id == merged, _columns.blocked_id == merged))
    rows = [
        {name: kept if value == merged else value for name, value in row.items()}
        for row in connection.execute(query).mappings()
    ]
    if rows := [row for row in rows if row["player_id"] != row["blocked_id"]]:
        connection.execute(upsert(connection, blocks).on_conflict_do_nothing(), rows)
