"""Stores a player's preferences by name. The pages give them their meaning."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from app.games.model.refusal import Refusal
from app.players.identity.events import PlayersMerged
from app.players.identity.model import Player
from app.players.identity.queries.players import require_locked
from app.store.db.engine import upsert
from app.store.store import Store

from .tables import preferences

MAX_PREFERENCES = 50
MAX_VALUE_LENGTH = 1000


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player) -> dict[str, object]:
        return await self._store.look_up(_read, player.id)

    async def change(self, player: Player, changes: Mapping[str, object]) -> dict[str, object]:
        """Sets these preferences, leaves the others, and returns all."""

        def write(connection: Connection) -> dict[str, object]:
            require_locked(connection, player.id)
            changed = {**_read(connection, player.id), **changes}
            if len(changed) > MAX_PREFERENCES:
                raise Refusal("too_large", f"a player has at most {MAX_PREFERENCES} preferences")
            _write(connection, player.id, changes)
            return changed

        return await self._store.write(write)


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    """Gives the player who stays those of the other's preferences that they have not set themselves."""
    for _, kept, merged in events:
        own = _read(connection, kept.id)
        others = [each for each in _read(connection, merged.id).items() if each[0] not in own]
        _write(connection, kept.id, dict(others[: MAX_PREFERENCES - len(own)]))


def export(connection: Connection, player: Player) -> dict[str, object]:
    return {"preferences": _read(connection, player.id)}


def _read(connection: Connection, player_id: str) -> dict[str, object]:
    query = select(preferences.c.name, preferences.c.value).filter_by(player_id=player_id)
    return {name: json.loads(value) for name, value in connection.execute(query)}


def _write(connection: Connection, player_id: str, values: Mapping[str, object]) -> None:
    put = upsert(connection, preferences)
    put = put.on_conflict_do_update(index_elements=["player_id", "name"], set_={"value": put.excluded.value})
    if rows := [
        {"player_id": player_id, "name": name, "value": json.dumps(it)} for name, it in values.items()
    ]:
        connection.execute(put, rows)
