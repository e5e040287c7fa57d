"""Who is at the table, whichever process their socket is on."""

from collections import OrderedDict
from collections.abc import Callable

from app.errors import Unavailable
from app.games.model.game import Game
from app.games.storage import socket_counts
from app.games.storage.socket_counts import NOBODY, Elsewhere, Headcount
from app.games.transitions.endings import AWAY_LIMIT_MS
from app.games.views.wire import PresenceView, SeatPresence
from app.rules import BLACK, WHITE
from app.store.db.writer import Conflict
from app.store.store import Store

from .rooms import Room
from .timekeeper import Timekeeper
from .updates import PROCESS_GONE, Updates

# A process that has been silent for this much play time has lost its sockets.
_PRESUMED_DEAD_MS = 10_000


class Presence:
    """Changes are told in rounds, so that a crowd's arrival costs each viewer one frame and not many."""

    def __init__(
        self,
        store: Store,
        timekeeper: Timekeeper,
        rooms: dict[str, Room],
        process_id: str,
        tell_others: Callable[[str], None],
        updates: Updates,
    ) -> None:
        # Games whose sockets have changed on this process, and on others.
        self.changed_here: set[str] = set()
        self.changed_elsewhere: set[str] = set()
        # The play time at which each seat last closed a socket here, the oldest first.
        self._departures: OrderedDict[tuple[str, int], int] = OrderedDict()
        self._store = store
        self._timekeeper = timekeeper
        self._rooms = rooms
        self._process_id = process_id
        self._tell_others = tell_others
        self._updates = updates

    async def read_elsewhere(self, game_id: str) -> Elsewhere:
        return (await self._store.look_up(socket_counts.elsewhere, self._process_id, [game_id]))[game_id]

    def of(self, game: Game, elsewhere: Elsewhere) -> PresenceView:
        """At this instant for this process's sockets, which the database learns of only a round later."""
        here = self._headcount(game.id)

        def seat(color: int) -> SeatPresence:
            held = game.seats[color]
            if here[color] or elsewhere.headcount[color] or (held and held.computer):
                return {"online": True}
            left_at = max(elsewhere.left_at[color] or 0, self._departures.get((game.id, color), 0))
            return {"online": False, "away_since": left_at} if left_at else {"online": False}

        return {"white": seat(WHITE), "black": seat(BLACK), "spectators": here[2] + elsewhere.headcount[2]}

    def note_departure(self, game_id: str, seat: int | None) -> None:
        self.changed_here.add(game_id)
        if seat is None:
            return
        now, departures = self._timekeeper.reading().play_time, self._departures
        departures[game_id, seat] = now
        departures.move_to_end((game_id, seat))
        while next(iter(departures.values())) < now - AWAY_LIMIT_MS:
            departures.popitem(last=False)

    async def round(self) -> None:
        here, self.changed_here = self.changed_here, set()
        heard, self.changed_elsewhere = self.changed_elsewhere, set()
        try:
            if here:
                headcounts = {game_id: self._headcount(game_id) for game_id in here}
                now = await self._timekeeper.now()
                await self._store.write(socket_counts.report, self._process_id, headcounts, *now)
                for game_id in here:
                    self._tell_others(game_id)
            if watched := [game_id for game_id in here | heard if game_id in self._rooms]:
                self._announce(await self._store.read(socket_counts.elsewhere, self._process_id, watched))
        except (Unavailable, Conflict):
            self.changed_here |= here
            self.changed_elsewhere |= heard

    async def check_processes(self) -> None:
        """Shows that this process lives, and forgets the sockets of dead ones."""
        now = await self._timekeeper.now()
        if not await self._store.write(socket_counts.stay_alive, self._process_id, now.play_time):
            self.changed_here |= self._rooms.keys()
        # A SQLite file has one server, so any other is gone.
        silent_since = (
            now.play_time - _PRESUMED_DEAD_MS if self._store.shared else now.play_time + _PRESUMED_DEAD_MS
        )
        for process_id in await self._store.read(
            socket_counts.silent_processes, self._process_id, silent_since
        ):
            await self._retire(process_id)

    async def sign_off(self) -> None:
        await self._retire(self._process_id)

    async def _retire(self, process_id: str) -> None:
        for game_id in await self._store.write(socket_counts.retire, process_id, *self._timekeeper.reading()):
            self.changed_elsewhere.add(game_id)
            self._tell_others(game_id)
        self._updates.publish(PROCESS_GONE)

    def _headcount(self, game_id: str) -> Headcount:
        return room.headcount if (room := self._rooms.get(game_id)) else NOBODY

    def _announce(self, found: dict[str, Elsewhere]) -> None:
        for game_id, elsewhere in found.items():
            room = self._rooms.get(game_id)
            if room is None or room.game is None:
                continue
            room.elsewhere = elsewhere
            presence = self.of(room.game, elsewhere)
            if presence != room.told_presence:
                room.told_presence = presence
                room.tell_everyone({"type": "presence", "presence": presence})
