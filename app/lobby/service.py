"""The lobby: what it lists, and how it brings two strangers together."""

from collections.abc import Collection, Iterable
from typing import cast

from sqlalchemy import Connection

from app.games.live.outbox import Consumer
from app.games.model.game import Game, Seat
from app.games.model.refusal import Refusal, unavailable
from app.games.service import Games
from app.games.storage.saving import lobby_part
from app.games.transitions.seating import Terms, derive_id
from app.games.views.view import players_of
from app.moderation.checks import lobby_closed
from app.moderation.service import Moderation
from app.players.service import Players
from app.players.wire import PublicPlayer
from app.rules.unstable import NO_HOUSE_RULES
from app.store.db.engine import take_lock
from app.store.queries.outbox import Job
from app.store.store import Store

from . import queries
from .matching import DEFAULT_CLOCK, fits
from .wire import ListedGame, ListedPlayer, LobbyView

TOPIC = "lobby"
# Of each: live invitations, invitations of days, running games, and bots.
MAX_LISTED = 50
_MAX_CANDIDATES = 500
# A new invitation's creator has this long to open a socket before "Play anyone" passes it over.
_ARRIVAL_MS = 10_000
_MAX_ATTEMPTS = 10


class Lobby:
    def __init__(self, store: Store, games: Games, players: Players, moderation: Moderation) -> None:
        self._moderation = moderation
        self._store, self._games, self._players = store, games, players
        players.topics.add_kind(TOPIC, lambda _: self.view())
        players.sockets.listeners.append(lambda: games.updates.hear(TOPIC))
        games.listeners.append(self._follow_game)
        games.add_consumer(Consumer("lobby", _listed_and_deleted, self._follow_deletion))

    async def view(self) -> LobbyView:
        if "lobby_closed" in self._moderation.status:
            return {"open": [], "playing": [], "bots": [], "closed": True}
        sockets = self._players.sockets
        return await self._store.read(self._read, await sockets.everyone(), await sockets.online_bots())

    async def match(self, seat: Seat, terms: Terms) -> Game:
        """A fitting invitation, which is not joined yet, or else the seeker's own."""
        own_id = derive_id(seat.token_hash)
        for repeated in await self._games.get_many([own_id]):
            return repeated
        if "lobby_closed" in self._moderation.status:
            raise lobby_closed()

        def choose(connection: Connection, invitations: Iterable[Game]) -> Game | None:
            """The one that has waited longest, and the seeker's own only if there is no other."""
            fitting = [game for game in invitations if game.id != own_id and fits(game, seat, terms)]
            fitting.sort(key=lambda game: (seat.player in game.player_ids, game.created_at))
            return next(iter(self._offered(connection, seat.player, fitting)), None)

        def newest(connection: Connection) -> list[Game]:
            if terms.control and terms.control.days:
                return queries.newest(connection, "days", _MAX_CANDIDATES)
            since = self._games.now().time - _ARRIVAL_MS
            return queries.newest(connection, "live", _MAX_CANDIDATES, since=since)

        def find(connection: Connection, online: Collection[str]) -> Game | None:
            hosted = queries.newest_of(connection, online, _MAX_CANDIDATES)
            return choose(connection, hosted + newest(connection))

        def refuse_if_second(connection: Connection, _: Game) -> None:
            # Of two who open one at the same instant, the second to get the lock sees the first one's.
            take_lock(connection)
            if choose(connection, newest(connection)):
                raise Refusal("overtaken", "a fitting invitation has just been opened")

        opened = terms._replace(public=True, control=terms.control or DEFAULT_CLOCK)
        opened.check(seat)
        for _ in range(_MAX_ATTEMPTS):
            if found := await self._store.read(find, await self._players.sockets.everyone()):
                return found
            try:
                return await self._games.create(seat, opened, refuse_if_second)
            except Refusal as refusal:
                if refusal.code != "overtaken":
                    raise
        raise unavailable()

    def _offered(self, connection: Connection, player_id: str, games: Iterable[Game]) -> Iterable[Game]:
        return (game for game in games if self._moderation.may_offer(connection, player_id, game))

    def _read(self, connection: Connection, online: Collection[str], bots: Collection[str]) -> LobbyView:
        found = queries.newest_of(connection, online, MAX_LISTED) + queries.newest(
            connection, "days", MAX_LISTED
        )
        # A game may be damaged, or have moved on since its id was read.
        waiting = list(
            self._offered(connection, "", (game for game in found if lobby_part(game) in ("live", "days")))
        )
        playing = [game for game in queries.newest(connection, "playing", MAX_LISTED) if lobby_part(game)]
        bots = sorted(bots)[:MAX_LISTED]
        ids = {player for game in waiting + playing for player in game.player_ids}
        views = self._players.read_views(connection, ids.union(bots))
        return {
            "open": [_listed(game, views) for game in waiting],
            "playing": [_listed(game, views) for game in playing],
            "bots": sorted((views[bot] for bot in bots if bot in views), key=lambda bot: bot["name"]),
        }

    def _follow_game(self, before: Game | None, after: Game) -> None:
        if after.public and (before is None or (before.status, before.seats) != (after.status, after.seats)):
            self._players.topics.publish(TOPIC)

    async def _follow_deletion(self, _: Job) -> None:
        self._players.topics.publish(TOPIC)


def _listed_and_deleted(before: Game | None, after: Game | None) -> str | None:
    return "" if before and after is None and lobby_part(before) else None


def _listed(game: Game, views: dict[str, PublicPlayer]) -> ListedGame:
    listed: ListedGame = {"id": game.id, "players": {}, "created_at": game.created_at}
    for color, seat in players_of(game).items():
        player = cast(ListedPlayer, seat)
        if "id" in seat and seat["id"] in views and "rating" in views[seat["id"]]:
            player["rating"] = views[seat["id"]]["rating"]
        listed["players"][color] = player
    if game.clock:
        listed["time_control"] = game.clock.control.as_json()
    if game.rated:
        listed["rated"] = True
    if game.state.options != NO_HOUSE_RULES:
        listed["house_rules"] = True
    if game.start:
        listed["from_position"] = True
    return listed
