"""Stores players, and finds them by the keys of their devices."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, Row, bindparam, insert, select, update

from app.players.identity.model import Device, Player, bad_key, new_id
from app.players.identity.tables import devices, players, seat_links
from app.store.db.chunks import in_chunks
from app.store.tables import installation

_DEVICES = select(devices.c.id.label("device_id"), *players.c).join_from(devices, players)
_DEVICE_BY_KEY = _DEVICES.where(devices.c.key_hash == bindparam("key_hash"))
_PLAYERS = select(players).where(players.c.id.in_(bindparam("ids")))


def _device(row: Row[Any]) -> Device:
    return Device(row.device_id, Player(*row[1 : 1 + len(Player._fields)]))


def find(connection: Connection, ids: Collection[str]) -> dict[str, Player]:
    return {
        row.id: Player(*row)
        for chunk in in_chunks(ids)
        for row in connection.execute(_PLAYERS, {"ids": chunk})
    }


def get(connection: Connection, player_id: str) -> Player | None:
    return find(connection, [player_id]).get(player_id)


def lock(connection: Connection, *ids: str) -> dict[str, Player]:
    """Locks the players, so that nobody else changes them or gives them a game until the commit."""
    query = select(players).where(players.c.id.in_(ids)).order_by(players.c.id).with_for_update()
    return {row.id: Player(*row) for row in connection.execute(query)}


def require_locked(connection: Connection, player_id: str) -> None:
    """Locks the player, or raises `bad_key` if they have just been erased or merged into another."""
    if not lock(connection, player_id):
        raise bad_key()


def device_of(connection: Connection, key_hash: str) -> Device | None:
    row = connection.execute(_DEVICE_BY_KEY, {"key_hash": key_hash}).first()
    return _device(row) if row else None


def link_of(connection: Connection, game_id: str, token_hash: str) -> tuple[str, Device] | None:
    """Returns the hash of the seat's own token, and the device that asked for the link."""
    links = seat_links.c
    query = _DEVICES.add_columns(links.seat_hash).join(seat_links, links.device_id == devices.c.id)
    row = connection.execute(query.where(links.game_id == game_id, links.token_hash == token_hash)).first()
    return (row.seat_hash, _device(row)) if row else None


def owners_of(connection: Connection, device_ids: Collection[str]) -> dict[str, str]:
    query = select(devices.c.id, devices.c.player_id)
    return {
        row.id: row.player_id
        for chunk in in_chunks(device_ids)
        for row in connection.execute(query.where(devices.c.id.in_(chunk)))
    }


def add_device(
    connection: Connection, player: Player, key_hash: str, label: str, added_by: str, now: int
) -> Device:
    device = Device(new_id(), player)
    row = {"id": device.id, "player_id": player.id, "key_hash": key_hash, "label": label}
    connection.execute(insert(devices), row | {"added_by": added_by, "created_at": now, "seen_at": now})
    return device


def create(connection: Connection, player: Player, key_hash: str, label: str) -> Player:
    """Stores the player with a first device. If the key already proves a player, returns that player."""
    if known := device_of(connection, key_hash):
        return known.player
    connection.execute(insert(players), player._asdict())
    return add_device(connection, player, key_hash, label, "first", player.created_at).player


def change(connection: Connection, player_id: str, **values: object) -> None:
    connection.execute(update(players).filter_by(id=player_id), values)


def note_seen(connection: Connection, times: Mapping[str, int]) -> None:
    """Writes when each of these devices last had a socket."""
    rows = [{"device": device_id, "seen_at": time} for device_id, time in sorted(times.items())]
    connection.execute(update(devices).where(devices.c.id == bindparam("device")), rows)


def installation_tag(connection: Connection) -> str:
    return str(connection.scalar(select(installation.c.tag)))
