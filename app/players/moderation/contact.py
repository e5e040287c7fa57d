"""Decides for the whole server who is shown to whom, who may meet, and who may write.

A suspended player is shown to nobody and meets nobody. If one player blocks another, the two meet only in a
tournament that both have joined, and never write to each other.
An empty id stands for someone without a player.
"""

from collections.abc import Collection

from sqlalchemy import Connection, Select, select

from app.games.model.refusal import Refusal
from app.games.transitions.chat import chat_off
from app.store.db.chunks import in_chunks

from . import blocks, sanctions, tables


def all_hidden(now: int) -> Select[str]:
    """Returns a query for the ids of the players who are shown to nobody and meet nobody."""
    columns = tables.sanctions.c
    return select(columns.player_id).where(columns.kind == "suspension", sanctions.in_force_at(now))


def hidden_from_all(connection: Connection, ids: Collection[str], now: int) -> set[str]:
    """Returns those of the players who are shown to nobody and meet nobody."""
    query, column = all_hidden(now), tables.sanctions.c.player_id
    return {each for chunk in in_chunks(ids) for each in connection.scalars(query.where(column.in_(chunk)))}


def out_of_reach(connection: Connection, player_id: str, others: Collection[str], now: int) -> set[str]:
    """Returns those of the others who are not listed or offered to this player."""
    apart = blocks.involving(connection, [player_id]).get(player_id, set()) if player_id and others else set()
    return hidden_from_all(connection, others, now) | apart.intersection(others)


def may_meet(connection: Connection, one: str, other: str, now: int) -> bool:
    pair = [each for each in (one, other) if each]
    return not hidden_from_all(connection, pair, now) and not blocks.between(connection, one, other)


def require_may_meet(connection: Connection, player_id: str, other: str, now: int) -> None:
    """Refuses two who may not meet. The refusal does not tell a block from the other's suspension."""
    sanctions.refuse(connection, player_id, now, ["suspension"])
    if other and not may_meet(connection, player_id, other, now):
        raise Refusal("unreachable", "this player is not available for a game with you")


def require_may_write(connection: Connection, player_id: str, reader_id: str, now: int) -> None:
    """Refuses a player who may not send the reader a message, or a name, which could carry one."""
    sanctions.refuse(connection, player_id, now, ["suspension", "silence"])
    if blocks.between(connection, player_id, reader_id):
        raise chat_off()


def may_write(connection: Connection, player_id: str, reader_id: str, now: int) -> bool:
    try:
        require_may_write(connection, player_id, reader_id, now)
    except Refusal:
        return False
    return True
