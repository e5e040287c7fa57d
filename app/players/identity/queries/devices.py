"""Stores a player's devices, the codes that add one, and the seat links that end with one."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, delete, insert, select, update

from app.players.identity.tables import device_codes, devices, player_games, players, seat_links
from app.players.push.tables import push_subscriptions

Kind = Literal["code", "recovery", "admin"]


class Code(NamedTuple):
    code_hash: str
    player_id: str
    kind: Kind
    created_at: int
    expires_at: int | None = None
    device_id: str | None = None
    used_by: str | None = None

    def is_open(self, now: int) -> bool:
        return self.used_by is None and (self.expires_at is None or now < self.expires_at)


class Link(NamedTuple):
    device_id: str
    game_id: str
    token_hash: str
    seat_hash: str
    salt: str


def devices_of(connection: Connection, player_id: str) -> Sequence[Row[Any]]:
    """Returns the player's devices, the one that was seen last first."""
    query = select(devices).filter_by(player_id=player_id).order_by(devices.c.seen_at.desc(), devices.c.id)
    return connection.execute(query).all()


def seen_since(connection: Connection, player_ids: Collection[str], time: int) -> set[str]:
    """Returns those of the players of whom a socket has been noted. A new device has had none yet."""
    columns = devices.c
    query = select(columns.player_id).where(columns.seen_at >= time, columns.seen_at > columns.created_at)
    return set(connection.scalars(query.where(columns.player_id.in_(player_ids))))


def remove(connection: Connection, ids: Sequence[str]) -> None:
    connection.execute(delete(devices).where(devices.c.id.in_(ids)))


def find_code(connection: Connection, code_hash: str) -> Code | None:
    row = connection.execute(select(device_codes).filter_by(code_hash=code_hash)).first()
    return Code(**row._asdict()) if row else None


def codes_of(connection: Connection, player_id: str, kind: Kind) -> list[Code]:
    """Returns the player's codes of this kind, the newest first."""
    query = select(device_codes).filter_by(player_id=player_id, kind=kind)
    rows = connection.execute(query.order_by(device_codes.c.created_at.desc()))
    return [Code(**row._asdict()) for row in rows]


def add_code(connection: Connection, code: Code) -> None:
    connection.execute(insert(device_codes), code._asdict())


def change_code(connection: Connection, code: Code, **values: object) -> None:
    connection.execute(update(device_codes).filter_by(code_hash=code.code_hash), values)


def remove_codes(connection: Connection, codes: Sequence[Code]) -> None:
    hashes = [each.code_hash for each in codes]
    connection.execute(delete(device_codes).where(device_codes.c.code_hash.in_(hashes)))


def salt_of_link(connection: Connection, device_id: str, game_id: str, seat_hash: str) -> str | None:
    link = {"device_id": device_id, "game_id": game_id, "seat_hash": seat_hash}
    salt: str | None = connection.scalar(select(seat_links.c.salt).filter_by(**link))
    return salt


def add_link(connection: Connection, link: Link) -> None:
    """Stores the link in place of the device's earlier link to that game."""
    end_links(connection, link.game_id, [link.device_id])
    connection.execute(insert(seat_links), link._asdict())


def end_links(connection: Connection, game_id: str, device_ids: Collection[str]) -> None:
    """Ends these devices' links to the game, and the push subscriptions that were made with the links."""
    for statement in (delete(seat_links), delete(push_subscriptions).filter_by(by_link=True)):
        connection.execute(
            statement.filter_by(game_id=game_id).where(statement.table.c.device_id.in_(device_ids))
        )


def linked_games(connection: Connection, player_id: str) -> list[str]:
    """Returns the ids of the games to which any of the player's devices has a link."""
    query = select(seat_links.c.game_id).join(devices).where(devices.c.player_id == player_id)
    return list(connection.scalars(query.distinct()))


def hand_over(connection: Connection, merged: str, kept: str) -> None:
    """Gives `kept` all that is left of `merged`, and deletes that player."""
    for table in (devices, device_codes, player_games):
        connection.execute(update(table).filter_by(player_id=merged), {"player_id": kept})
    connection.execute(delete(players).filter_by(id=merged))
