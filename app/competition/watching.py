"""Lists the running games that anyone may watch: the public ones, and those of public tournaments."""

from collections.abc import Collection
from itertools import chain, zip_longest
from typing import NotRequired, cast

from sqlalchemy import Connection

from app.games.live.broadcasts import TopicChanged
from app.games.model.game import Game
from app.games.model.lifecycle import GameChanged, GameDeleted
from app.games.service import Games
from app.games.storage.loading import load_games
from app.games.views.view import clock_of, summary_of
from app.games.views.wire import ClockView, ServerTime, Summary
from app.players.moderation import contact
from app.players.moderation.service import Moderation
from app.store.store import Store

from .lobby import queries as lobby
from .tournaments import queries as tournaments

MAX_WATCHED = 24


class WatchedGame(Summary):
    clock: NotRequired[ClockView]
    # This is the name of the game's tournament.
    tournament: NotRequired[str]


class WatchedGames(ServerTime):
    games: list[WatchedGame]


class Watching:
    def __init__(self, store: Store, games: Games, moderation: Moderation) -> None:
        self._store, self._games, self._moderation = store, games, moderation
        self._has_moved = False

    async def view(self, player_id: str) -> WatchedGames:
        """Returns the list as this player sees it. An empty id stands for a visitor."""
        view = await self.public_view()
        return (await self.narrowed(view, [player_id])).get(player_id, view)

    async def public_view(self, _key: str = "") -> WatchedGames:
        games = [] if "lobby_closed" in self._moderation.status else await self._store.read(self._read)
        return {**self._games.server_time(), "games": games}

    async def narrowed(self, view: WatchedGames, viewers: Collection[str]) -> dict[str, WatchedGames]:
        """Returns a shorter list for each viewer whom a block keeps apart from one of the players."""
        listed = set[str]().union(*map(_ids_in, view["games"]))
        apart = await self._moderation.kept_from(viewers, listed)
        return {
            viewer: {**view, "games": [game for game in view["games"] if hidden.isdisjoint(_ids_in(game))]}
            for viewer, hidden in apart.items()
        }

    def note_game(self, event: GameChanged | GameDeleted) -> None:
        self._has_moved |= bool(event.game.public or event.game.fixture)

    async def announce(self) -> None:
        """Tells the followers once of all that has moved since the last call."""
        if self._has_moved:
            self._has_moved = False
            self._games.broadcast(TopicChanged("watch"))

    def _read(self, connection: Connection) -> list[WatchedGame]:
        now = self._games.now().time
        sources: list[list[tuple[str, str]]] = [
            [(game_id, "") for game_id in lobby.newest_ids(connection, "playing", MAX_WATCHED)]
        ]
        listed = tournaments.listed(connection, MAX_WATCHED)
        hidden = contact.hidden_from_all(connection, [each.organiser for each in listed], now)
        sources += [
            [(pairing.game, each.terms.name) for pairing in each.open_pairings if pairing.game]
            for each in listed
            if each.organiser not in hidden
        ]
        # The lobby and the tournaments take turns, so that a large tournament does not fill the list.
        names = dict([*filter(None, chain.from_iterable(zip_longest(*sources)))][: 2 * MAX_WATCHED])
        running = [each for each in load_games(connection, names) if each.status == "playing"]
        hidden = contact.hidden_from_all(
            connection, [id_ for each in running for id_ in each.player_ids], now
        )
        shown = [game for game in running if not game.damaged and hidden.isdisjoint(game.player_ids)]
        # Something happens in a game in real time, so those come first.
        shown.sort(key=lambda game: not game.is_real_time)
        return [_watched(game, names[game.id]) for game in shown[:MAX_WATCHED]]


def _ids_in(game: WatchedGame) -> set[str]:
    return {player["id"] for player in game["players"].values() if "id" in player}


def _watched(game: Game, tournament: str) -> WatchedGame:
    watched = cast(WatchedGame, summary_of(game))
    if game.clock:
        watched["clock"] = clock_of(game.clock)
    if tournament:
        watched["tournament"] = tournament
    return watched
