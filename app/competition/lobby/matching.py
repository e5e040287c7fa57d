"""Brings players together without a link: by "Play anyone", or by a challenge."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from sqlalchemy import Connection

from app.competition.ratings.colors import due_color
from app.games.live.hub import ExtraWrite
from app.games.model.game import Game, Seat, TimeControl
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.transitions.seating import Terms, derive_id
from app.players.moderation import contact
from app.store.db.engine import take_lock
from app.store.db.writer import Conflict
from app.store.store import Store

from . import queries

# A seeker who names no clock opens an invitation with this one, since a stranger may leave at any moment.
DEFAULT_CLOCK = TimeControl(600, 10)
_MAX_CANDIDATES = 500
# A new invitation's creator has this long to open a socket before "Play anyone" passes it over.
_ARRIVAL_MS = 10_000
# A seeker has this long to join the invitation that was found, before others are sent to it.
_HOLD_MS = 5000
_MAX_ATTEMPTS = 30

Find = Callable[[Connection], Game | None]


def fits(game: Game, seat: Seat, terms: Terms) -> bool:
    """Says whether the invitation suits the seeker. Their own does too, so asking twice opens only one."""
    host, control = game.seats[game.creator], game.clock.control if game.clock else None
    if host is None or game.status != "waiting" or game.damaged:
        return False
    color = game.creator if host.player == seat.player else 1 - game.creator
    return (
        (control == terms.control if terms.control else not (control and control.days))
        and (game.rated, game.state.options, game.start) == (terms.rated, terms.options, terms.start)
        and terms.color in (None, color)
        # A person who wants to play a bot must challenge it.
        and (seat.bot or not host.bot)
    )


class Matchmaker:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games = store, games
        # Seekers take turns, since a crowd would otherwise all find, or all open, the same invitation.
        self._turn = asyncio.Lock()

    async def create(self, seat: Seat, terms: Terms, extra: ExtraWrite | None = None) -> Game:
        """Creates a game. In a rated one the creator takes the colour that they are due, if there is one."""
        color = await self._store.read(due_color, seat.player) if terms.rated else None
        return await self._games.create(seat, terms, extra, color)

    async def match(self, seat: Seat, terms: Terms, before_opening: Callable[[], None]) -> Game:
        """Returns a fitting invitation, which is not joined yet, or else the seeker's own."""
        own_id = derive_id(seat.token_hash)
        opened = terms._replace(public=True, control=terms.control or DEFAULT_CLOCK)
        opened.check(seat)
        if repeated := await self._games.made_before(seat, opened):
            return repeated

        def choose(connection: Connection, invitations: Iterable[Game]) -> Game | None:
            """Picks the oldest fitting invitation, and the seeker's own only if there is no other."""
            now = self._games.now().time
            fitting = [game for game in invitations if game.id != own_id and fits(game, seat, terms)]
            fitting.sort(key=lambda game: (seat.player in game.player_ids, game.created_at))
            held = queries.held_for_others(connection, seat.player, now)
            for game in fitting:
                host = game.player_ids[game.creator]
                if host == seat.player or (
                    game.id not in held and contact.may_meet(connection, seat.player, host, now)
                ):
                    return game
            return None

        def newest(connection: Connection) -> list[Game]:
            if terms.control and terms.control.days:
                return queries.newest(connection, "days", _MAX_CANDIDATES)
            since = self._games.now().time - _ARRIVAL_MS
            return queries.newest(connection, "live", _MAX_CANDIDATES, since=since)

        def find(connection: Connection, online: Collection[str]) -> Game | None:
            hosted = queries.newest_of(connection, online, _MAX_CANDIDATES)
            return choose(connection, hosted + newest(connection))

        async with self._turn:
            for _ in range(_MAX_ATTEMPTS):
                found = await self._store.read(find, await self._games.presence.online())
                if found is None:
                    before_opening()
                    if game := await self._open_unless(lambda on: choose(on, newest(on)), seat, opened):
                        return game
                elif seat.player in found.player_ids or await self._hold(found, seat):
                    return found
        raise unavailable()

    async def challenge(self, seat: Seat, terms: Terms, before_opening: Callable[[], None]) -> Game:
        """Creates the challenge, unless one on the same terms already waits for that player."""
        assert terms.invited
        own_id, invited, wanted = derive_id(seat.token_hash), terms.invited, terms._replace(commitment=None)
        terms.check(seat)
        if repeated := await self._games.made_before(seat, terms):
            return repeated

        def twin(connection: Connection) -> Game | None:
            shared = queries.unfinished_of(connection, seat.player, invited.player)
            waiting = (game for game in shared if game.invited and game.id != own_id)
            return next(filter(wanted.hold_in, waiting), None)

        for _ in range(_MAX_ATTEMPTS):
            if game := await self._store.read(twin):
                return game
            before_opening()
            if game := await self._open_unless(twin, seat, terms):
                return game
        raise unavailable()

    async def _open_unless(self, find: Find, seat: Seat, terms: Terms) -> Game | None:
        """Creates the game, or returns None if `find` gives one that was opened at the same instant."""

        def refuse_if_second(connection: Connection, _: Game) -> None:
            take_lock(connection)
            if find(connection):
                raise Refusal("overtaken", "a fitting invitation has just been opened")

        try:
            return await self.create(seat, terms, refuse_if_second)
        except Refusal as refusal:
            if refusal.code != "overtaken":
                raise
        return None

    async def _hold(self, game: Game, seat: Seat) -> bool:
        """Keeps the invitation for the seeker. Returns False if another seeker was faster."""
        now = self._games.now().time
        with suppress(Conflict):
            await self._store.write(queries.hold, game.id, seat.player, now, now + _HOLD_MS)
            return True
        return False
