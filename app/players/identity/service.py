"""Identifies, creates, renames and describes players, and lists their games."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import cast

from sqlalchemy import Connection

from app.games.live.broadcasts import TopicChanged
from app.games.live.transaction import Transaction
from app.games.model.game import Game, PlayerCredential, hash_token
from app.games.model.lifecycle import GameCreated, GameEvent, SeatsChanged
from app.games.model.refusal import Refusal, no_such_game
from app.games.service import Games
from app.games.storage.loading import GAME_ID
from app.games.transitions import holders
from app.players.moderation import contact
from app.store.db.writer import Conflict, Write
from app.store.outbox import Job
from app.store.store import Store

from . import my_games
from .device_sockets import DeviceSockets
from .events import PlayerRestricted, RestrictionsChanged
from .model import LINK_PREFIX, Caller, Player, Proof, bad_key, new_id, no_such_player
from .queries import games as index
from .queries import players as stored
from .renaming import show_name
from .wire import MyGames, Opponent, PublicPlayer, RatingView, Results, Tally, TournamentCall

# Such a function gets players' ids and the time, and returns the ratings of those who have one.
ReadRatings = Callable[[Connection, Collection[str], int], Mapping[str, RatingView]]

# Such a function gets a player's id and the time, and returns the news of their tournaments.
ReadCalls = Callable[[Connection, str, int], list[TournamentCall]]
# A new name also reaches this many finished games, at whose tables the player may still sit.
_RENAMED_FINISHED = 3
_REMATCHES_FOLLOWED = 50
# The list of opponents is taken from this many of the latest games, and has at most this many entries.
_GAMES_FOR_OPPONENTS = 500
_MAX_OPPONENTS = 30


def topic_of(player_id: str) -> str:
    """Returns the topic that this player's sockets follow as `me`."""
    return f"me:{player_id}"


class Players:
    def __init__(
        self,
        store: Store,
        games: Games,
        read_ratings: ReadRatings,
        read_changes: my_games.ReadRatingChanges,
        read_calls: ReadCalls,
    ) -> None:
        # The tag is part of the cookies' names. `open` reads it.
        self.installation_tag = ""
        self.sockets = DeviceSockets(store, games)
        self._store, self._games = store, games
        self._read_ratings, self._read_changes, self._read_calls = read_ratings, read_changes, read_calls

    async def open(self) -> None:
        self.installation_tag = await self._store.read(stored.installation_tag)

    async def identify(self, proof: Proof, game_id: str = "") -> Caller:
        """Turns a token or a key into a credential, which nothing else does. Raises `bad_key`.

        A seat's link proves something only in the game that it was made for.
        """
        if proof.token is not None:
            token_hash = hash_token(proof.token)
            is_link = proof.token.startswith(LINK_PREFIX) and GAME_ID.fullmatch(game_id)
            link = await self._store.read(stored.link_of, game_id, token_hash) if is_link else None
            return Caller(*link) if link else Caller(token_hash)
        if proof.key is None:
            return Caller()
        device = await self._store.look_up(stored.device_of, hash_token(proof.key))
        if device is None:
            raise bad_key()
        return Caller(PlayerCredential(device.player.id), device)

    async def create(self, key: str, name: str, *, bot: bool = False, label: str = "") -> Player:
        player = Player(new_id(), name, bot, self._games.now().time)
        write = partial(stored.create, player=player, key_hash=hash_token(key), label=label)
        with suppress(Conflict):
            return await self._store.write(write)
        # A repeat of this request came first on another process, so the next attempt finds its player.
        return await self._store.write(write)

    async def get(self, player_id: str) -> Player:
        if GAME_ID.fullmatch(player_id) and (player := await self._store.read(stored.get, player_id)):
            return player
        raise no_such_player()

    async def view(self, player: Player) -> PublicPlayer:
        return (await self._store.read(self._describe, [player]))[player.id]

    def read_views(self, connection: Connection, ids: Collection[str]) -> dict[str, PublicPlayer]:
        """Returns the public views of these players within the caller's query. Unknown ids are left out."""
        return self._describe(connection, stored.find(connection, ids).values())

    async def rename(self, player: Player, name: str, *, finished: bool = True) -> Player:
        """Renames the player, also in their unfinished games, and with `finished` in the last few others."""
        renamed = player._replace(name=name)

        def write(transaction: Transaction) -> None:
            connection = transaction.connection
            stored.change(connection, player.id, name=name)
            contact.require_may_write(connection, player.id, "", transaction.now.time)
            if (current := stored.get(connection, player.id)) and current.name_locked:
                raise Refusal("name_locked", "the admin has chosen your name, and must release it first")
            games = index.unfinished(connection, player.id, my_games.MAX_UNFINISHED)
            games += index.finished(connection, player.id, _RENAMED_FINISHED) if finished else []
            show_name(transaction, renamed, games)

        await self._games.transact(write)
        self.announce(player.id)
        return renamed

    async def restrict(self, player_id: str, write: Write) -> None:
        """Runs `write`, which changes a block or a sanction, in one transaction with its consequences."""

        def work(transaction: Transaction) -> None:
            write(transaction.connection)
            transaction.publish(PlayerRestricted(transaction, player_id))

        await self._games.transact(work)
        self.announce(player_id)
        self._games.broadcast(RestrictionsChanged())

    async def games_of(self, player: Player, selection: my_games.Selection) -> MyGames:
        now = self._games.now().time

        def read(connection: Connection) -> dict[str, object]:
            rows, cursor = my_games.read_page(connection, player, selection, now, self._read_changes)
            optional = {"next": cursor, "tournaments": self._read_calls(connection, player.id, now)}
            return {"games": rows, **{name: value for name, value in optional.items() if value}}

        return cast(MyGames, {**await self._store.read(read), **self._games.server_time()})

    async def take_seat(self, player: Player, game_id: str, token: str) -> None:
        """Gives the player the token's seat, in this game and in the rematches that have followed."""

        async def attach(game_id: str) -> Game:
            token_hash = (await self.identify(Proof(token), game_id)).credential
            assert isinstance(token_hash, str)
            transition = partial(holders.attach, token_hash=token_hash, player=player.id, bot=player.bot)
            return await self._games.change(game_id, transition)

        game = await attach(game_id)
        with suppress(Refusal):
            for _ in range(_REMATCHES_FOLLOWED):
                if not (game.rematch and game.rematch.game_id):
                    break
                game = await attach(game.rematch.game_id)

    async def hide(self, player: Player, game_id: str, *, hidden: bool) -> None:
        is_id = GAME_ID.fullmatch(game_id)
        found = await self._store.write(index.hide, player.id, game_id, hidden) if is_id else None
        if found is None:
            raise no_such_game()
        if found.ended_at is None:
            raise Refusal("game_running", "only a finished game can be hidden")
        self.announce(player.id)

    async def results(self, player: Player, viewer: Player | None) -> Results:
        results: Results = {"all": await self._store.read(_tally, player.id)}
        if viewer and viewer.id != player.id:
            results["against_you"] = await self._store.read(_tally, player.id, viewer.id)
        return results

    async def opponents_of(self, player: Player) -> list[Opponent]:
        """Lists those with whom the player has finished a game: first who is online, then the latest."""

        def read(connection: Connection) -> list[Opponent]:
            met = index.latest_opponents(connection, player.id, _GAMES_FOR_OPPONENTS)
            gone = {player.id, *contact.out_of_reach(connection, player.id, met, self._games.now().time)}
            ids = [each for each in met if each not in gone][:_MAX_OPPONENTS]
            views = self.read_views(connection, ids)
            return [
                cast(Opponent, {**views[each], "results": _tally(connection, player.id, each)})
                for each in ids
                if each in views
            ]

        opponents = await self._store.read(read)
        online = await self._games.presence.online([each["id"] for each in opponents])
        for each in opponents:
            if each["id"] in online:
                each["online"] = True
        return sorted(opponents, key=lambda each: "online" not in each)

    def announce(self, *player_ids: str) -> None:
        """Tells these players' pages that they, or their games, have changed."""
        for player_id in filter(None, player_ids):
            self._games.broadcast(TopicChanged(topic_of(player_id)))

    def announce_game(self, event: GameEvent) -> None:
        earlier = event.earlier_players if isinstance(event, SeatsChanged) else ()
        self.announce(*{*event.game.player_ids, *earlier})

    async def update_names(self, job: Job) -> None:
        """Puts the players' current names on a rematch, whose seats were copied from an older game."""
        players = await self._store.read(stored.find, job.payload.split())

        def write(transaction: Transaction, player: Player) -> None:
            unfinished = index.unfinished(transaction.connection, player.id)
            show_name(transaction, player, [each for each in unfinished if each.game_id == job.game_id])

        for game in await self._games.get_many([job.game_id]):
            for seat in filter(None, game.seats):
                if (player := players.get(seat.player)) and player.name not in ("", seat.name):
                    await self._games.transact(partial(write, player=player))

    def _describe(self, connection: Connection, players: Collection[Player]) -> dict[str, PublicPlayer]:
        views: dict[str, PublicPlayer] = {}
        for player in players:
            view: PublicPlayer = {"id": player.id, "name": player.name}
            views[player.id] = {**view, "bot": True} if player.bot else view
        for player_id, rating in self._read_ratings(connection, list(views), self._games.now().time).items():
            views[player_id]["rating"] = rating
        return views


def _tally(connection: Connection, player_id: str, opponent_id: str = "") -> Tally:
    counts = Counter(index.outcomes(connection, player_id, opponent_id))
    return {"wins": counts["win"], "draws": counts["draw"], "losses": counts["loss"]}


def players_of_rematch(event: GameCreated) -> str | None:
    game = event.game
    return " ".join(game.player_ids) if game.previous and any(game.player_ids) else None
