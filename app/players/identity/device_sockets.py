"""Ends the sockets of a device that is removed, and notes when each device was last seen."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from app.games.service import Games
from app.store.store import Store

from .events import DeviceChanged
from .model import Device
from .queries import devices, players

_SEEN_MS = 3600 * 1000


class DeviceSockets:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games
        # For each device, this maps the `restart` of each open socket to the player whom the socket proved.
        self._held: dict[str, dict[Callable[[], None], str]] = {}
        # The `seen_at` of these devices has been written in this hour.
        self._hour, self._seen = 0, set[str]()
        # For each device, this holds its player and when its last socket closed, until `note_seen` runs.
        self._left: dict[str, tuple[str, int]] = {}

    @contextmanager
    def holding(self, device: Device, restart: Callable[[], None]) -> Iterator[None]:
        """Tracks an open socket. `restart` is called if the device is removed or changes its player."""
        self._held.setdefault(device.id, {})[restart] = device.player.id
        try:
            with self._games.presence.connected(device.player.id, bot=device.player.bot):
                yield
        finally:
            del self._held[device.id][restart]
            if not self._held[device.id]:
                del self._held[device.id]
                self._left[device.id] = device.player.id, self._games.now().time

    async def online_since(self, player_ids: Collection[str], time: int) -> set[str]:
        """Returns those of the players who have had a socket, of any kind, at or after this time."""
        left = {player for player, left_at in self._left.values() if left_at >= time}.intersection(player_ids)
        online = await self._games.presence.online(player_ids)
        return left | online | await self._store.read(devices.seen_since, player_ids, time)

    def recheck(self, device_ids: Collection[str]) -> None:
        """Has the sockets of these devices prove themselves again, on all processes."""
        for device_id in device_ids:
            self._games.broadcast(DeviceChanged(device_id))

    def restart(self, event: DeviceChanged) -> None:
        for restart in list(self._held.get(event.key, ())):
            restart()

    async def compare(self) -> None:
        """Restarts the sockets whose device has changed, in case its broadcast was lost."""
        if held := set(self._held):
            owners = await self._store.read(players.owners_of, held)
            for device_id in held:
                for restart, player in list(self._held.get(device_id, {}).items()):
                    if owners.get(device_id) != player:
                        restart()

    async def note_seen(self) -> None:
        """Writes when a device's last socket closed, and once an hour that an open one is still there."""
        now = self._games.now().time
        if self._hour != now // _SEEN_MS:
            self._hour, self._seen = now // _SEEN_MS, set()
        new, left = self._held.keys() - self._seen, dict(self._left)
        if times := {device: at for device, (_, at) in left.items()} | dict.fromkeys(new, now):
            await self._store.write(players.note_seen, times)
            self._seen |= new
            self._left = dict(self._left.items() - left.items())
