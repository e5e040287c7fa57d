"""The index that finds a game by any part of a player's name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert

from app.admin.tables import name_tails
from app.store.db.prepared import Prepared

TAIL_LENGTH = 40
_ADD = Prepared(lambda _: insert(name_tails))
_FORGET = Prepared(lambda _: delete(name_tails).filter_by(game_id=bindparam("game_id")))


def tail_rows(game_id: str, listing: Mapping[str, Any]) -> list[dict[str, str]]:
    """A part of a name is the beginning of one of its tails."""
    keys = (listing["white_key"] or "", listing["black_key"] or "")
    tails = {key[start : start + TAIL_LENGTH] for key in keys for start in range(len(key))}
    return [{"game_id": game_id, "tail": tail} for tail in tails if not tail[0].isspace()]


def index_names(connection: Connection, rows: Sequence[Mapping[str, str]]) -> None:
    _ADD.run(connection, rows)


def forget_names(connection: Connection, game_ids: Iterable[str]) -> None:
    _FORGET.run(connection, [{"game_id": game_id} for game_id in game_ids])
