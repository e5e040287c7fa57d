"""Brings players together without a link: by "Play anyone", or by a challenge."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.games.live.outbox import Consumer
from app.games.model.change import Change
from app.games.model.game import Game, Now, Seat, TimeControl
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.storage.saving import lobby_part
from app.games.transitions import endings, offers
from app.games.transitions.seating import Terms, derive_id
from app.moderation import contact
from app.players.queries import games as index
from app.players.service import Players
from app.store.db.engine import take_lock
from app.store.queries.commits import Conflict, Write
from app.store.queries.outbox import Job
from app.store.store import Store

from . import queries

# For an invitation whose creator asked for no clock: a stranger may leave at any moment.
DEFAULT_CLOCK = TimeControl(600, 10)
_MAX_CANDIDATES = 500
# A new invitation's creator has this long to open a socket before "Play anyone" passes it over.
_ARRIVAL_MS = 10_000
# A seeker has this long to join the invitation that was found, before others are sent to it.
_HOLD_MS = 5000
_MAX_ATTEMPTS = 30

Find = Callable[[Connection], Game | None]


def fits(game: Game, seat: Seat, terms: Terms) -> bool:
    """The seeker's own invitation fits too, so that asking twice opens only one."""
    host, control = game.seats[game.creator], game.clock.control if game.clock else None
    if host is None or game.status != "waiting" or game.damaged:
        return False
    color = game.creator if host.player == seat.player else 1 - game.creator
    return (
        (control == terms.control if terms.control else not (control and control.days))
        and (game.rated, game.state.options, game.start) == (terms.rated, terms.options, terms.start)
        and terms.color in (None, color)
        # Whoever wants a bot challenges one.
        and (seat.bot or not host.bot)
    )


def _takes_both_players(game: Game) -> bool:
    """Says whether two people must be at this real-time game now, so that neither can play another."""
    people = [seat for seat in game.seats if seat and not seat.computer and not seat.bot]
    return not game.result and game.is_real_time and len(people) == 2


class Matchmaker:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        # Seekers take turns, since a crowd would otherwise all find, or all open, the same invitation.
        self._turn = asyncio.Lock()
        games.add_consumer(Consumer("busy hosts", _players_now_busy, self._withdraw_offers))
        games.add_guard(self._refuse_busy_host)

    async def match(self, seat: Seat, terms: Terms, before_opening: Callable[[], None]) -> Game:
        """Returns a fitting invitation, which is not joined yet, or else the seeker's own."""
        own_id = derive_id(seat.token_hash)
        opened = terms._replace(public=True, control=terms.control or DEFAULT_CLOCK)
        opened.check(seat)
        if repeated := await self._games.made_before(seat, opened):
            return repeated

        def choose(connection: Connection, invitations: Iterable[Game]) -> Game | None:
            """Takes the one that has waited longest, and the seeker's own only if there is no other."""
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
            return choose(
                connection, queries.newest_of(connection, online, _MAX_CANDIDATES) + newest(connection)
            )

        async with self._turn:
            for _ in range(_MAX_ATTEMPTS):
                found = await self._store.read(find, await self._players.sockets.everyone())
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
            return await self._games.create(seat, terms, refuse_if_second)
        except Refusal as refusal:
            if refusal.code != "overtaken":
                raise
        return None

    async def _hold(self, game: Game, seat: Seat) -> bool:
        now = self._games.now().time
        with suppress(Conflict):
            await self._store.write(queries.hold, game.id, seat.player, now, now + _HOLD_MS)
            return True
        return False

    async def _withdraw_offers(self, job: Job) -> None:
        """Ends the real-time offers of two people who have just been seated at a game in real time."""
        since, creator, other = job.payload.split()
        # One who is away has not taken up this game, and might still come back for another.
        is_present = {other: True, creator: bool(await self._players.sockets.online([creator]))}

        def hide(connection: Connection, game: Game) -> None:
            if game.started_at is None:
                index.hide(connection, game.player_ids[game.creator], game.id, True)

        for player_id in is_present.keys() - {"-"}:
            withdraw = partial(
                self._withdraw, player_id=player_id, since=int(since), is_present=is_present[player_id]
            )
            found = await self._store.read(queries.with_offers, player_id)
            for game in (each for each in found if withdraw(each, self._games.now())):
                # It may have been deleted meanwhile.
                with suppress(Refusal):
                    await self._games.change(game.id, withdraw, hide)

    def _withdraw(self, game: Game, now: Now, player_id: str, since: int, is_present: bool) -> Change | None:
        """Withdraws the player's invitation in the lobby, or their challenge or rematch offer."""
        if not game.is_real_time or game.created_at > since or player_id not in game.player_ids:
            return None
        color = game.player_ids.index(player_id)
        if is_present and game.rematch and game.rematch.offered_by == color:
            return offers.answer_rematch(game, now, color, "decline", "", self._games.chance)
        is_offer = lobby_part(game) == "live" or (is_present and game.invited and not game.result)
        return (
            endings.abort(game, now, color, only_waiting=True) if is_offer and color == game.creator else None
        )

    def _refuse_busy_host(self, before: Game | None, change: Change) -> Write | None:
        """Covers the moment between the start of the host's other game and the withdrawal."""
        if change.kind != "start" or before is None or lobby_part(before) != "live":
            return None

        def check(connection: Connection) -> None:
            take_lock(connection)
            for game in queries.unfinished_of(connection, before.player_ids[before.creator]):
                is_later = game.id != before.id and (game.started_at or game.created_at) >= before.created_at
                if is_later and _takes_both_players(game):
                    raise Refusal("game_over", "the invitation was withdrawn")

        return check


def _players_now_busy(before: Game | None, after: Game | None) -> str | None:
    is_news = after and (before is None or before.status != after.status)
    if after and is_news and any(after.player_ids) and _takes_both_players(after):
        # A dash stands for a seat without a player.
        creator, other = (after.player_ids[color] or "-" for color in (after.creator, 1 - after.creator))
        return f"{after.updated_at} {creator} {other}"
    return None
