"""The sockets that players hold, of any kind: who is online, and which must end with a device."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from app.games.live.updates import ANYTHING, PROCESS_GONE
from app.games.service import Games
from app.store.store import Store

from .model import Device
from .queries import devices, online, players

_ONLINE = "online"
_DEVICE = "device:"
_SEEN_MS = 3600 * 1000


class Sockets:
    def __init__(self, store: Store, games: Games) -> None:
        # Called on every process when a player has come or gone on any.
        self.listeners: list[Callable[[], None]] = []
        self._store, self._games = store, games
        # By device: what makes each socket prove itself again, and whom it proved.
        self._held: dict[str, dict[Callable[[], None], str]] = {}
        self._counts: Counter[str] = Counter()
        self._bots: set[str] = set()
        self._unreported: set[str] = set()
        # The devices whose `seen_at` has been written in this hour.
        self._hour, self._seen = 0, set[str]()
        # By device, its player and when its last socket closed, until that has been written.
        self._left: dict[str, tuple[str, int]] = {}
        games.updates.listeners.append(self._hear)

    async def online(self, among: Collection[str]) -> set[str]:
        """Exact for this process's sockets, and a fraction of a second late for the others'."""
        here = self._counts.keys() & set(among)
        if not self._store.shared:
            return here
        return here | await self._store.read(online.elsewhere, self._games.process_id, among)

    async def was_online_since(self, player_id: str, time: int) -> bool:
        """Says whether the player has had a socket, of any kind, at or after this time."""
        if any(player == player_id and left_at >= time for player, left_at in self._left.values()):
            return True
        if await self.online([player_id]):
            return True
        return any(row.seen_at >= time for row in await self._store.read(devices.devices_of, player_id))

    async def everyone(self) -> set[str]:
        if not self._store.shared:
            return set(self._counts)
        return self._counts.keys() | await self._store.read(online.all_elsewhere, self._games.process_id)

    async def online_bots(self) -> set[str]:
        if not self._store.shared:
            return set(self._bots)
        return self._bots | await self._store.read(online.bots_elsewhere, self._games.process_id)

    @contextmanager
    def holding(self, device: Device, restart: Callable[[], None]) -> Iterator[None]:
        """`restart` is called when the device is removed, or has become another player's."""
        player = device.player.id
        self._held.setdefault(device.id, {})[restart] = player
        self._counts[player] += 1
        if self._counts[player] == 1:
            self._bots |= {player} if device.player.bot else set()
            self._note(player)
        try:
            yield
        finally:
            del self._held[device.id][restart]
            if not self._held[device.id]:
                del self._held[device.id]
                self._left[device.id] = player, self._games.now().time
            self._counts[player] -= 1
            if not self._counts[player]:
                del self._counts[player]
                self._bots.discard(player)
                self._note(player)

    def recheck(self, device_ids: Collection[str]) -> None:
        """After these were removed or moved: their sockets prove themselves again, on all processes."""
        for device_id in device_ids:
            self._games.updates.publish(_DEVICE + device_id)

    async def report(self) -> None:
        """Tells the other processes who has come and gone."""
        changed, self._unreported = self._unreported, set()
        if not changed:
            return
        here = {player: player in self._bots for player in changed if player in self._counts}
        try:
            await self._store.write(online.report, self._games.process_id, changed, here)
        except Exception:
            self._unreported |= changed
            raise
        self._games.updates.publish(_ONLINE)

    async def compare(self) -> None:
        """Makes up for lost updates, and for rows that went when this process was taken for dead."""
        if held := set(self._held):
            owners = await self._store.read(players.owners_of, held)
            for device_id in held:
                for restart, player in list(self._held.get(device_id, {}).items()):
                    if owners.get(device_id) != player:
                        restart()
        await self._note_seen()
        if self._store.shared:
            reported = await self._store.read(online.reported, self._games.process_id)
            self._unreported |= reported ^ self._counts.keys()

    async def _note_seen(self) -> None:
        now = self._games.now().time
        if self._hour != now // _SEEN_MS:
            self._hour, self._seen = now // _SEEN_MS, set()
        new, left = self._held.keys() - self._seen, dict(self._left)
        if times := {device: at for device, (_, at) in left.items()} | dict.fromkeys(new, now):
            await self._store.write(players.note_seen, times)
            self._seen |= new
            self._left = dict(self._left.items() - left.items())

    def _note(self, player: str) -> None:
        if self._store.shared:
            self._unreported.add(player)
        self._hear(_ONLINE)

    def _hear(self, name: str) -> None:
        if name.startswith(_DEVICE):
            for restart in list(self._held.get(name.removeprefix(_DEVICE), ())):
                restart()
        elif name in (_ONLINE, PROCESS_GONE, ANYTHING):
            for listener in self.listeners:
                listener()
