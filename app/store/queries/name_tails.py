"""The index that finds a game by any part of a player's name."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, delete

from app.store.db.engine import upsert
from app.store.db.tables import name_tails

TAIL_LENGTH = 40


def tail_rows(game_id: str, listing: Mapping[str, Any]) -> list[dict[str, str]]:
    """A part of a name is the beginning of one of its tails."""
    keys = (listing["white_key"] or "", listing["black_key"] or "")
    tails = {key[start : start + TAIL_LENGTH] for key in keys for start in range(len(key))}
    return [{"game_id": game_id, "tail": tail} for tail in tails if not tail[0].isspace()]


def index_names(connection: Connection, game_id: str, listing: Mapping[str, Any]) -> None:
    rows = tail_rows(game_id, listing)
    earlier = name_tails.c.tail.not_in([row["tail"] for row in rows])
    connection.execute(delete(name_tails).where(name_tails.c.game_id == game_id, earlier))
    if rows:
        connection.execute(upsert(connection, name_tails).on_conflict_do_nothing(), rows)
