"""Stores the browsers that asked for push messages, and the key that signs the messages."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from app.players.identity.tables import devices
from app.store.db.engine import upsert
from app.store.tables import server_secrets

from .tables import device_subscriptions, push_subscriptions

MAX_DEVICES_PER_SEAT = 5
_KEY_NAME = "vapid_private_key"
_columns = push_subscriptions.c


class Subscription(NamedTuple):
    game_id: str
    seat: int
    endpoint: str
    p256dh: str
    auth: str
    # This is the seat's hash at the time, so that a new token does not inherit the old one's subscriptions.
    token_hash: str
    language: str
    # A push service can reach this server's operator at this address.
    origin: str
    created_at: int
    # If a player's device asked, the subscription ends with that device.
    device_id: str | None = None
    by_link: bool = False


class DeviceSubscription(NamedTuple):
    """Subscribes a device to all games of its player."""

    device_id: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    origin: str


AnySubscription = Subscription | DeviceSubscription

_OF_PLAYER = select(device_subscriptions).join(devices).where(devices.c.player_id == bindparam("player_id"))
_OF_SEAT = (
    select(*_columns[Subscription._fields])
    .filter_by(game_id=bindparam("game_id"), seat=bindparam("seat"))
    .order_by(_columns.created_at.desc())
)


def subscribe(connection: Connection, subscription: Subscription) -> None:
    """Stores the subscription, and drops the seat's oldest ones beyond the limit."""
    row = subscription._asdict()
    insert = upsert(connection, push_subscriptions).values(row)
    connection.execute(insert.on_conflict_do_update(index_elements=push_subscriptions.primary_key, set_=row))
    newest_first = subscriptions_of(connection, subscription.game_id, subscription.seat)
    for surplus in newest_first[MAX_DEVICES_PER_SEAT:]:
        unsubscribe(connection, surplus.game_id, surplus.seat, surplus.endpoint)


def unsubscribe(connection: Connection, game_id: str, seat: int, endpoint: str) -> None:
    connection.execute(delete(push_subscriptions).filter_by(game_id=game_id, seat=seat, endpoint=endpoint))


def drop_endpoint(connection: Connection, endpoint: str) -> None:
    """Ends every subscription of a browser, which uses one endpoint for all its games."""
    for table in (push_subscriptions, device_subscriptions):
        connection.execute(delete(table).filter_by(endpoint=endpoint))


def subscribe_device(connection: Connection, subscription: DeviceSubscription) -> None:
    """Replaces the device's earlier subscription, and any that this browser made under an earlier key."""
    unsubscribe_device(connection, subscription.device_id)
    connection.execute(delete(device_subscriptions).filter_by(endpoint=subscription.endpoint))
    connection.execute(
        upsert(connection, device_subscriptions).on_conflict_do_nothing(), subscription._asdict()
    )


def unsubscribe_device(connection: Connection, device_id: str) -> None:
    connection.execute(delete(device_subscriptions).filter_by(device_id=device_id))


def subscriptions_of_player(connection: Connection, player_id: str) -> list[DeviceSubscription]:
    return [DeviceSubscription(*row) for row in connection.execute(_OF_PLAYER, {"player_id": player_id})]


def subscriptions_of(connection: Connection, game_id: str, seat: int) -> list[Subscription]:
    """Returns the seat's subscriptions, the newest first."""
    return [Subscription(*row) for row in connection.execute(_OF_SEAT, {"game_id": game_id, "seat": seat})]


def settle_key(connection: Connection, candidate: str) -> str:
    """Returns the stored signing key. If there is none yet, `candidate` becomes that key."""
    connection.execute(
        upsert(connection, server_secrets).values(name=_KEY_NAME, value=candidate).on_conflict_do_nothing()
    )
    return str(connection.scalar(select(server_secrets.c.value).filter_by(name=_KEY_NAME)))
