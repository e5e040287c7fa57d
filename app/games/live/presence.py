"""Knows who is online and who is at each table, whichever process their socket is on."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from app.errors import Unavailable
from app.games.model.game import Game
from app.games.storage import socket_counts
from app.games.storage.socket_counts import AT_A_TABLE, NOBODY, Elsewhere, Headcount, Role
from app.games.transitions.endings import AWAY_LIMIT_MS
from app.games.views.wire import PresenceView, SeatPresence
from app.rules import BLACK, WHITE
from app.store.db.writer import Conflict
from app.store.store import Store

from .broadcasts import OnlineChanged
from .hub import Hub
from .rooms import Room
from .timekeeper import Timekeeper

# A process that has been silent for this much play time has lost its sockets.
_PRESUMED_DEAD_MS = 10_000
_PLAYERS: tuple[Role, Role] = ("person", "bot")


class Presence:
    """Answers exactly for this process's sockets, and a fraction of a second late for the others'.

    Changes are reported in rounds, so that a crowd's arrival costs each viewer one frame and not many.
    """

    def __init__(
        self,
        store: Store,
        timekeeper: Timekeeper,
        hub: Hub,
        process_id: str,
        tell_others: Callable[[str], None],
    ) -> None:
        # The sockets of these games have changed since the last round, on this process and on others.
        self.changed_here: set[str] = set()
        self.changed_elsewhere: set[str] = set()
        # A game's room counts its own sockets. A player's are counted here, by role and id.
        self._players: dict[Role, Counter[str]] = {role: Counter() for role in _PLAYERS}
        self._changed_players: set[str] = set()
        # This holds the play time at which each seat last closed a socket here, the oldest first.
        self._departures: OrderedDict[tuple[str, int], int] = OrderedDict()
        self._store, self._timekeeper, self._process_id = store, timekeeper, process_id
        self._rooms, self._hooks, self._tell_others = hub.rooms, hub.hooks, tell_others

    @contextmanager
    def connected(self, player_id: str, *, bot: bool) -> Iterator[None]:
        """Counts the player as online for as long as one of their sockets is open, of any kind."""
        sockets = self._players["bot" if bot else "person"]
        sockets[player_id] += 1
        if sockets[player_id] == 1:
            self._note_player(player_id)
        try:
            yield
        finally:
            sockets[player_id] -= 1
            if not sockets[player_id]:
                del sockets[player_id]
                self._note_player(player_id)

    async def online(self, among: Collection[str] | None = None, *, only_bots: bool = False) -> set[str]:
        """Returns the ids of the players who have a socket open."""
        roles: tuple[Role, ...] = ("bot",) if only_bots else _PLAYERS
        found = {player for role in roles for player in self._players[role]}
        if self._store.shared:
            found |= await self._store.read(socket_counts.players_elsewhere, self._process_id, roles, among)
        return found if among is None else found.intersection(among)

    def is_seated(self, game_id: str, color: int) -> bool:
        """Tells whether the seat has a socket. Other processes count only while the game has a room here."""
        room = self._rooms.get(game_id)
        return bool(room and (room.headcount[color] or room.elsewhere.headcount[color]))

    async def read_elsewhere(self, game_id: str) -> Elsewhere:
        return (await self._store.look_up(socket_counts.elsewhere, self._process_id, [game_id]))[game_id]

    def of(self, game: Game, elsewhere: Elsewhere) -> PresenceView:
        """Returns who is at the table, including the sockets here that are not reported yet."""
        here = self._headcount(game.id)

        def seat(color: int) -> SeatPresence:
            held = game.seats[color]
            if here[color] or elsewhere.headcount[color] or (held and held.computer):
                return {"online": True}
            left_at = max(elsewhere.left_at[color] or 0, self._departures.get((game.id, color), 0))
            return {"online": False, "away_since": left_at} if left_at else {"online": False}

        return {"white": seat(WHITE), "black": seat(BLACK), "spectators": here[2] + elsewhere.headcount[2]}

    def note_arrival(self, room: Room, game: Game) -> PresenceView:
        """Notes that the room has admitted a viewer, and returns the presence for the viewer's snapshot."""
        self.changed_here.add(game.id)
        presence = self.of(game, room.elsewhere)
        if presence != room.told_presence:
            # Any other viewers know an older presence, so the next round must tell everyone.
            room.told_presence = presence if sum(room.headcount) == 1 else None
        return presence

    def note_departure(self, game_id: str, seat: int | None) -> None:
        self.changed_here.add(game_id)
        if seat is None:
            return
        now, departures = self._timekeeper.reading().play_time, self._departures
        departures[game_id, seat] = now
        departures.move_to_end((game_id, seat))
        while next(iter(departures.values())) < now - AWAY_LIMIT_MS:
            departures.popitem(last=False)

    async def report(self) -> None:
        """Stores what has changed here since the last round, and tells each table who is at it."""
        games, self.changed_here = self.changed_here, set()
        heard, self.changed_elsewhere = self.changed_elsewhere, set()
        players, self._changed_players = self._changed_players, set()
        counts = {each: self._sockets_of(each) for each in games | players}
        try:
            if counts:
                now = await self._timekeeper.now()
                await self._store.write(socket_counts.report, self._process_id, counts, *now)
            for game_id in games:
                self._tell_others(game_id)
            if players:
                self._tell_others(OnlineChanged().encode())
            if watched := [game_id for game_id in games | heard if game_id in self._rooms]:
                self._announce(await self._store.read(socket_counts.elsewhere, self._process_id, watched))
        except (Unavailable, Conflict):
            self.changed_here |= games
            self.changed_elsewhere |= heard
            self._changed_players |= players

    async def check_processes(self) -> None:
        """Records that this process is alive, and forgets the sockets of dead processes."""
        now = await self._timekeeper.now()
        if not await self._store.write(socket_counts.stay_alive, self._process_id, now.play_time):
            self.changed_here |= self._rooms.keys()
            self._changed_players.update(*self._players.values())
        # A SQLite file has one server, so there every other process is dead, however recently it was seen.
        since = now.play_time + (-_PRESUMED_DEAD_MS if self._store.shared else _PRESUMED_DEAD_MS)
        for process_id in await self._store.read(socket_counts.silent_processes, self._process_id, since):
            await self._retire(process_id)

    async def sign_off(self) -> None:
        await self._retire(self._process_id)

    async def _retire(self, process_id: str) -> None:
        for game_id in await self._store.write(socket_counts.retire, process_id, *self._timekeeper.reading()):
            self.changed_elsewhere.add(game_id)
            self._tell_others(game_id)
        self._tell_others(OnlineChanged().encode())
        self._hooks.announce(OnlineChanged())

    def _note_player(self, player_id: str) -> None:
        self._changed_players.add(player_id)
        self._hooks.announce(OnlineChanged())

    def _sockets_of(self, either_id: str) -> dict[Role, int]:
        """Counts all roles, because anybody can open a game's socket with a player's id in its address."""
        at_the_table = dict(zip(AT_A_TABLE, self._headcount(either_id), strict=True))
        return at_the_table | {role: sockets[either_id] for role, sockets in self._players.items()}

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
