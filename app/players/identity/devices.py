"""Adds devices to a player by a code, lists and removes them, and makes the links that lend a seat."""

import base64
import hmac
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from app.games.live.transaction import Transaction
from app.games.model.game import PlayerCredential, hash_token
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage.loading import load_games
from app.games.views.view import summary_of
from app.store.db.writer import Conflict, Write
from app.store.store import Store

from .merging import merge
from .model import LINK_PREFIX, Caller, Device, Player, bad_key, no_such_player
from .queries import devices as stored
from .queries import players
from .queries.devices import Code, Kind, Link
from .service import Players
from .wire import DeviceList, DeviceView

# Beyond this limit the device that has been away longest is removed, so that lost ones lock nobody out.
MAX_DEVICES = 50
MAX_CODES = 10
CODE_MS = 10 * 60 * 1000
ADMIN_LINK_MS = 7 * 24 * 3600 * 1000

T = TypeVar("T")


class Newcomer(NamedTuple):
    """Describes the device that shows a code."""

    key: str
    # The key in the device's cookie may prove another player than `key` does.
    cookie_key: str | None
    label: str
    may_merge: bool


def new_code() -> str:
    return secrets.token_urlsafe(16)


def _bad_code() -> Refusal:
    return Refusal("bad_code", "this code is unknown, used or expired")


class Devices:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players

    async def list_for(self, device: Device) -> DeviceList:
        return await self._store.read(_list, device, self._games.now().time)

    async def remove(self, player: Player, device_id: str) -> None:
        """Removes the device, which ends its key, codes, seat links, subscriptions and sockets."""

        def write(connection: Connection) -> None:
            if device_id in (row.id for row in stored.devices_of(connection, player.id)):
                stored.remove(connection, [device_id])
            elif players.owners_of(connection, [device_id]):
                raise Refusal("not_found", "you have no device with this id")

        await self._store.write(write)
        self._players.sockets.recheck([device_id])
        self._players.announce(player.id)

    async def issue_code(self, device: Device) -> str:
        code, player_id, now = new_code(), device.player.id, self._games.now().time

        def write(connection: Connection) -> None:
            stored.remove_codes(connection, stored.codes_of(connection, player_id, "code")[MAX_CODES - 1 :])
            issued = Code(hash_token(code), player_id, "code", now, now + CODE_MS, device.id)
            stored.add_code(connection, issued)

        await self._write_for_device(write)
        return code

    async def issue_recovery(self, player: Player, code: str) -> None:
        """Stores a recovery code, and ends the player's earlier ones and the admin's codes for them."""
        now = self._games.now().time

        def write(connection: Connection) -> None:
            players.lock(connection, player.id)
            if _is_stored(connection, code, player.id, "recovery"):
                return
            stored.remove_codes(connection, stored.codes_of(connection, player.id, "recovery"))
            _end_admin_links(connection, player.id, now)
            stored.add_code(connection, Code(hash_token(code), player.id, "recovery", now))

        await self._write_for_device(write)
        self._players.announce(player.id)

    async def issue_for_admin(self, player: Player, code: str, audit: Write) -> None:
        """Stores a code that adds one device. Used or not, it stays in the player's list of devices."""
        now = self._games.now().time

        def write(connection: Connection) -> None:
            if not players.lock(connection, player.id):
                raise no_such_player()
            if _is_stored(connection, code, player.id, "admin"):
                return
            _end_admin_links(connection, player.id, now)
            stored.add_code(connection, Code(hash_token(code), player.id, "admin", now, now + ADMIN_LINK_MS))
            audit(connection)

        await self._store.write(write)
        self._players.announce(player.id)

    async def seat_link(self, device: Device, key: str, game_id: str) -> str:
        """Returns a token for the player's seat. The device gets the same token until the link is ended."""
        game = await self._games.get(game_id)
        seat = game.seats[game.player_color(PlayerCredential(device.player.id))]
        assert seat

        def write(connection: Connection) -> str:
            players.lock(connection, device.player.id)
            known = stored.salt_of_link(connection, device.id, game_id, seat.token_hash)
            salt = known or new_code()
            digest = hmac.digest(key.encode(), salt.encode(), "sha256")
            token = LINK_PREFIX + base64.urlsafe_b64encode(digest[:21]).decode()
            if not known:
                stored.add_link(
                    connection, Link(device.id, game_id, hash_token(token), seat.token_hash, salt)
                )
            return token

        token = await self._write_for_device(write)
        self._players.announce(device.player.id)
        return token

    async def end_links(self, caller: Caller, game_id: str) -> None:
        """Ends all the player's links to the game, or only one link if the caller came by that link."""
        game = await self._games.get(game_id, even_damaged=True)
        if (device := caller.device) is None:
            game.player_color(caller.credential)
            raise Refusal("invalid_request", "this token is the seat's own, and only a link can be ended")
        devices = await self._store.read(stored.devices_of, device.player.id) if caller.player else [device]
        ids = [each.id for each in devices]
        await self._store.write(stored.end_links, game_id, ids)
        self._players.sockets.recheck(ids)
        self._players.announce(device.player.id)

    async def owner_of(self, code: str) -> Player:
        """Returns the code's player, without using the code up."""
        found = await self._store.read(stored.find_code, hash_token(code))
        if found is None or not found.is_open(self._games.now().time):
            raise _bad_code()
        return await self._players.get(found.player_id)

    async def add(self, code: str, newcomer: Newcomer) -> Player:
        # A wrong code is refused here, so that it takes up none of the writer's time.
        if not await self._store.read(stored.find_code, hash_token(code)):
            raise _bad_code()
        player, changed = await self._games.transact(
            lambda transaction: self._add(transaction, hash_token(code), newcomer)
        )
        self._players.sockets.recheck(changed)
        self._players.announce(player.id)
        return player

    def _add(self, transaction: Transaction, code_hash: str, newcomer: Newcomer) -> tuple[Player, list[str]]:
        """Returns the code's player, and the devices that were moved or removed."""
        connection, now = transaction.connection, transaction.now.time
        code, device, locked = _lock(connection, code_hash, newcomer)
        kept = locked.pop(code.player_id)
        if device and code.used_by == device.id:
            return kept, []
        if not code.is_open(now):
            raise _bad_code()
        if locked and not newcomer.may_merge:
            raise Refusal(
                "must_merge", "this device has another player; send merge: true to make one of both"
            )
        if device and not locked:
            return kept, []
        changed: list[str] = []
        for merged in locked.values():
            changed += [row.id for row in stored.devices_of(connection, merged.id)]
            kept = merge(transaction, kept, merged)
        device = device or players.add_device(
            connection, kept, hash_token(newcomer.key), newcomer.label, code.kind, now
        )
        if code.kind != "recovery":
            stored.change_code(connection, code, used_by=device.id)
        others = [row.id for row in stored.devices_of(connection, kept.id) if row.id != device.id]
        surplus = others[MAX_DEVICES - 1 :]
        stored.remove(connection, surplus)
        return kept, changed + surplus

    async def _write_for_device(self, write: Callable[[Connection], T]) -> T:
        with suppress(Conflict):
            return await self._store.write(write)
        # The device, or its player, has gone since the key was checked.
        raise bad_key()


def _lock(
    connection: Connection, code_hash: str, newcomer: Newcomer
) -> tuple[Code, Device | None, dict[str, Player]]:
    """Locks all players concerned. Returns the code, the device of the newcomer's key, and those players."""

    def read() -> tuple[Code, list[Device | None]]:
        if (code := stored.find_code(connection, code_hash)) is None:
            raise _bad_code()
        keys = filter(None, (newcomer.key, newcomer.cookie_key))
        return code, [players.device_of(connection, hash_token(key)) for key in keys]

    code, held = read()
    locked = players.lock(connection, code.player_id, *(each.player.id for each in held if each))
    if read() != (code, held):
        raise Conflict
    return code, held[0], locked


def _is_stored(connection: Connection, code: str, player_id: str, kind: Kind) -> bool:
    """Says whether an earlier request has stored this code. Refuses a code that serves something else."""
    found = stored.find_code(connection, hash_token(code))
    if found and (found.player_id, found.kind) != (player_id, kind):
        raise Refusal("invalid_request", "code: it is in use; make a random one")
    return found is not None


def _end_admin_links(connection: Connection, player_id: str, now: int) -> None:
    for code in stored.codes_of(connection, player_id, "admin"):
        if code.is_open(now):
            stored.change_code(connection, code, expires_at=now)


def _list(connection: Connection, caller: Device, now: int) -> DeviceList:
    player_id = caller.player.id
    answer: DeviceList = {"devices": []}
    for row in stored.devices_of(connection, player_id):
        view: DeviceView = {
            "id": row.id,
            "label": row.label,
            "added_by": row.added_by,
            "created_at": row.created_at,
            "seen_at": row.seen_at,
        }
        answer["devices"].append({**view, "current": True} if row.id == caller.id else view)
    if recovery := stored.codes_of(connection, player_id, "recovery"):
        answer["recovery_at"] = recovery[0].created_at
    if linked := load_games(connection, stored.linked_games(connection, player_id)):
        answer["linked_games"] = [summary_of(game) for game in sorted(linked, key=lambda it: -it.updated_at)]
    if links := stored.codes_of(connection, player_id, "admin"):
        answer["admin_links"] = [
            {
                "created_at": each.created_at,
                "status": "used" if each.used_by else "open" if each.is_open(now) else "ended",
            }
            for each in links
        ]
    return answer
