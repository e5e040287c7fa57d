"""Builds the lobby's lists, and hides from each viewer the players whom they must not meet."""

from collections.abc import Callable, Collection
from typing import cast

from sqlalchemy import Connection

from app.games.live.broadcasts import TopicChanged
from app.games.model.game import Game, Seat
from app.games.model.lifecycle import GameEvent
from app.games.service import Games
from app.games.transitions.seating import Terms
from app.games.views.view import players_of
from app.players.identity.service import Players
from app.players.identity.wire import PublicPlayer
from app.players.moderation import contact
from app.players.moderation.checks import lobby_closed
from app.players.moderation.service import Moderation
from app.rules.model.options import NO_HOUSE_RULES
from app.store.store import Store

from . import queries
from .listing import lobby_part
from .matching import Matchmaker
from .wire import ListedGame, ListedPlayer, LobbyView

# This limit holds separately for live invitations, invitations of days, running games and bots.
MAX_LISTED = 50


class Lobby:
    def __init__(self, store: Store, games: Games, players: Players, moderation: Moderation) -> None:
        self._moderation = moderation
        self._store, self._games, self._players = store, games, players
        self.matchmaker = Matchmaker(store, games)

    async def view(self, player_id: str) -> LobbyView:
        """Returns the lobby as this player sees it. An empty id stands for a visitor."""
        view = await self.public_view()
        return (await self.narrowed(view, [player_id])).get(player_id, view)

    async def match(self, seat: Seat, terms: Terms, before_opening: Callable[[], None]) -> Game:
        if "lobby_closed" in self._moderation.status:
            raise lobby_closed()
        return await self.matchmaker.match(seat, terms, before_opening)

    async def public_view(self, _key: str = "") -> LobbyView:
        if "lobby_closed" in self._moderation.status:
            return {"open": [], "playing": [], "bots": [], "closed": True}
        online = self._games.presence.online
        return await self._store.read(self._read, await online(), await online(only_bots=True))

    async def narrowed(self, view: LobbyView, viewers: Collection[str]) -> dict[str, LobbyView]:
        """Returns a smaller view for each viewer whom a block keeps apart from somebody in the lobby."""
        apart = await self._moderation.kept_from(viewers, _players_in(view))
        return {viewer: _without(view, hidden) for viewer, hidden in apart.items()}

    def _read(self, connection: Connection, online: Collection[str], bots: Collection[str]) -> LobbyView:
        found = queries.newest_of(connection, online, MAX_LISTED)
        found += queries.newest(connection, "days", MAX_LISTED)
        # A game may be damaged, or have moved on since its id was read.
        waiting = [game for game in found if lobby_part(game) in ("live", "days")]
        playing = [game for game in queries.newest(connection, "playing", MAX_LISTED) if lobby_part(game)]
        bots = sorted(bots)[:MAX_LISTED]
        ids = {player for game in waiting + playing for player in game.player_ids}.union(bots)
        views = self._players.read_views(connection, ids)
        view: LobbyView = {
            "open": [_listed(game, views) for game in waiting],
            "playing": [_listed(game, views) for game in playing],
            "bots": sorted((views[bot] for bot in bots if bot in views), key=lambda bot: bot["name"]),
        }
        return _without(view, contact.hidden_from_all(connection, ids, self._games.now().time))

    def announce_game(self, event: GameEvent) -> None:
        if event.game.public:
            self._games.broadcast(TopicChanged("lobby"))


def _ids_in(game: ListedGame) -> set[str]:
    return {player["id"] for player in game["players"].values() if "id" in player}


def _players_in(view: LobbyView) -> set[str]:
    return {bot["id"] for bot in view["bots"]}.union(*map(_ids_in, view["open"] + view["playing"]))


def _without(view: LobbyView, hidden: set[str]) -> LobbyView:
    return {
        "open": [game for game in view["open"] if hidden.isdisjoint(_ids_in(game))],
        "playing": [game for game in view["playing"] if hidden.isdisjoint(_ids_in(game))],
        "bots": [bot for bot in view["bots"] if bot["id"] not in hidden],
    }


def _listed(game: Game, views: dict[str, PublicPlayer]) -> ListedGame:
    listed: ListedGame = {"id": game.id, "players": {}, "created_at": game.created_at}
    for color, seat in players_of(game).items():
        player = cast(ListedPlayer, seat)
        if (known := views.get(seat.get("id", ""))) and "rating" in known:
            player["rating"] = known["rating"]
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
