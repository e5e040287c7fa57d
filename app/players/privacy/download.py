"""Writes all that is stored about a player as JSON. A running game appears as a spectator sees it."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, select

from app.games.history.records import record_of
from app.games.model.game import Game
from app.games.storage.loading import load_games
from app.games.storage.reading import actions_of
from app.games.storage.tables import connections
from app.games.views.view import summary_of
from app.players.identity import tables
from app.players.identity.model import Player
from app.players.identity.queries import games as index
from app.players.identity.queries.games import Listed
from app.players.identity.service import Players
from app.players.moderation.messages import messages_in
from app.players.moderation.tables import audit
from app.players.push.tables import device_subscriptions, push_subscriptions
from app.rules.model.material import COLOR_NAMES
from app.rules.records import record_to_json
from app.store.store import Store

_GAMES_AT_ONCE = 50
_OF_SEATS = {
    name: select(*table.c[("game_id", "seat", *columns)]).where(table.c.game_id.in_(bindparam("ids")))
    for name, table, columns in (
        ("connections", connections, ("at", "online")),
        ("subscriptions", push_subscriptions, ("endpoint", "language", "origin", "created_at")),
    )
}
Json = dict[str, Any]
# A part returns all that one feature stores about the player.
Part = Callable[[Connection, Player], Json]


class Downloads:
    def __init__(self, store: Store, players: Players, parts: Sequence[Part]) -> None:
        self._store, self._players, self._parts = store, players, parts

    async def open(self, player: Player) -> AsyncIterator[str]:
        """Starts the download. Its first part is read at once, so that a failure still gets its status."""
        about = await self._store.read(self._about, player)
        listed = await self._store.read(index.every, player.id)

        async def parts() -> AsyncIterator[str]:
            yield json.dumps(about, indent=1).removesuffix("\n}") + ',\n "games": ['
            separator = "\n  "
            for start in range(0, len(listed), _GAMES_AT_ONCE):
                if games := await self._store.read(_games, listed[start : start + _GAMES_AT_ONCE]):
                    yield separator + ",\n  ".join(games)
                    separator = ",\n  "
            yield "\n ]\n}\n"

        return parts()

    def _about(self, connection: Connection, player: Player) -> Json:
        """Reads all but the games. It omits hashes, the keys of subscriptions and the admin's address."""
        devices, codes = tables.devices.c, tables.device_codes.c
        subscriptions = select(*device_subscriptions.c["device_id", "endpoint", "language", "origin"])
        queries = {
            "devices": select(*devices["id", "label", "added_by", "created_at", "seen_at"]),
            "codes": select(*codes["kind", "created_at", "expires_at", "used_by"]),
            "subscriptions": subscriptions.join(tables.devices),
            "admin_actions": select(*audit.c["at", "action", "game_id", "detail"]),
        }
        view = self._players.read_views(connection, [player.id]).get(player.id) or {"id": player.id}
        about: Json = {"player": {**view, "created_at": player.created_at}}
        for name, query in queries.items():
            about[name] = _rows(connection, query.filter_by(player_id=player.id))
        for entry in about["admin_actions"]:
            entry["detail"] = json.loads(entry["detail"])
        for part in self._parts:
            about |= part(connection, player)
        return about


def _rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Json]:
    rows = connection.execute(query).mappings()
    return [{name: value for name, value in row.items() if value is not None} for row in rows]


def _games(connection: Connection, listed: Sequence[Listed]) -> list[str]:
    by_id = {each.game_id: each for each in listed}
    actions = actions_of(connection, by_id)
    messages = messages_in(connection, {each.game_id: each.color for each in listed})
    rows: dict[str, dict[tuple[str, int], list[Json]]] = {name: defaultdict(list) for name in _OF_SEATS}
    for name, query in _OF_SEATS.items():
        for row in _rows(connection, query.params(ids=list(by_id))):
            rows[name][row.pop("game_id"), row.pop("seat")].append(row)

    def told(game: Game) -> Json:
        own = {"messages": list(messages[game.id].values())}
        own |= {name: found[game.id, by_id[game.id].color] for name, found in rows.items()}
        return _game(game, by_id[game.id], own, actions.get(game.id, []))

    return [json.dumps(told(game)) for game in load_games(connection, by_id)]


def _game(game: Game, listed: Listed, own: Json, actions: Sequence[str]) -> Json:
    told: Json = {
        **summary_of(game),
        "you": COLOR_NAMES[listed.color],
        "created_at": game.created_at,
        "hidden": listed.hidden,
        **own,
    }
    if game.damaged or game.started_at is None:
        return told
    if game.status == "over":
        return told | {"record": record_to_json(record_of(game, actions))}
    return told | {"actions": ["card:?" if each.startswith("card:") else each for each in actions]}
