"""Remembers who has been erased, so that restoring a backup does not bring them back.

A backup may know an erased player under the id that they had before a merge, so merges are remembered too.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select, update

from app.games.model.game import hash_token
from app.games.storage.tables import entries
from app.players.identity.events import PlayersMerged
from app.players.identity.tables import players
from app.store.db.engine import upsert

from .tables import former_players

_columns = former_players.c


class Erased(NamedTuple):
    """Holds all that one database knows of erasures."""

    rows: list[dict[str, Any]]
    # Each seat is a game's id and a colour. A backup may hold it without its player.
    seats: set[tuple[str, int]]


def note_merge(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for _, kept, merged in events:
        _note(connection, merged.id, became=hash_token(kept.id))


def note_erasure(connection: Connection, player_id: str, now: int) -> None:
    _note(connection, player_id, erased_at=now)


def _note(connection: Connection, player_id: str, **values: object) -> None:
    """Sets the values for the player, and for all who have been merged into them."""
    own = hash_token(player_id)
    connection.execute(
        upsert(connection, former_players).on_conflict_do_nothing(), {"id_hash": own, "became": own}
    )
    connection.execute(update(former_players).where(_columns.became == own).values(values))


def latest_erasure(connection: Connection, before: int) -> int:
    """Returns the time of the last erasure before that time, or 0."""
    return connection.scalar(select(func.max(_columns.erased_at)).where(_columns.erased_at < before)) or 0


def read_erased(connection: Connection) -> Erased:
    rows = connection.execute(select(former_players).where(_columns.erased_at.is_not(None))).mappings()
    seats = select(entries.c.game_id, entries.c.seat).filter_by(kind="erased")
    return Erased([*map(dict, rows)], {(game_id, color) for game_id, color in connection.execute(seats)})


def take_over(connection: Connection, erased: Erased) -> list[str]:
    """Stores another database's erasures in this one, and returns the ids of those whom it still holds."""
    if erased.rows:
        put = upsert(connection, former_players)
        changes = {name: put.excluded[name] for name in ("became", "erased_at")}
        connection.execute(put.on_conflict_do_update(index_elements=["id_hash"], set_=changes), erased.rows)
    hashes = {row["id_hash"] for row in erased.rows}
    return [each for each in connection.scalars(select(players.c.id)) if hash_token(each) in hashes]
