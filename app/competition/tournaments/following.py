"""Serves those who follow a tournament. However many they are, a process reads each state once."""

import asyncio
import time
from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from app.games.live.broadcasts import TopicChanged
from app.games.model.game import Game
from app.games.model.lifecycle import GameChanged
from app.games.service import Games
from app.games.storage.loading import load_games
from app.players.identity.events import RestrictionsChanged
from app.players.identity.service import Players
from app.players.identity.wire import PublicPlayer
from app.players.moderation import contact
from app.store.store import Store

from . import queries
from .model import PAGE, Tournament, no_such_tournament
from .views import board_of, entrant_views, summary_of, view_of, winners_of
from .wire import Boards, BoardView, PastTournament, TournamentView

# A new name or rating does not change the tournament, so a reading expires: after 2 s with 128 players.
_REUSE_SECONDS_PER_PLAYER = 0.016
_PAST_SHOWN = 12


def tournament_of(game: Game) -> str | None:
    link = game.fixture.link if game.fixture else ""
    return link.removeprefix(PAGE) if link.startswith(PAGE) else None


class _Reading(NamedTuple):
    seq: int
    at: float
    # The task returns the view's fields as JSON, and the number of players.
    task: asyncio.Task[tuple[dict[str, msgspec.Raw], int]]

    @property
    def is_stale(self) -> bool:
        if not self.task.done():
            return False
        failed = self.task.cancelled() or self.task.exception() is not None
        return failed or time.monotonic() - self.at > self.task.result()[1] * _REUSE_SECONDS_PER_PLAYER


class Following:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        self._readings: dict[str, _Reading] = {}
        # These tournaments' games have changed since their boards were last announced.
        self._moved: set[str] = set()

    def read_view(self, connection: Connection, tournament_id: str) -> TournamentView:
        tournament = queries.load(connection, tournament_id)
        view = view_of(tournament, self._shown(connection, tournament.player_ids), self._games.server_time())
        if past := self.past(connection, queries.earlier(connection, tournament, _PAST_SHOWN), linked=False):
            view["past"] = past
        return view

    def past(
        self, connection: Connection, tournaments: Iterable[Tournament], *, linked: bool
    ) -> list[PastTournament]:
        """Lists those that have winners. Unless all may be `linked`, only a public one shows its id."""
        won = [(each, winners) for each in tournaments if each.ended_at and (winners := winners_of(each))]
        players = self._shown(connection, {entrant.id for _, winners in won for entrant in winners})
        listed: list[PastTournament] = []
        for each, winners in won:
            views = entrant_views(winners, players)
            listed.append({"name": each.terms.name, "ended_at": each.ended_at or 0, "winners": views})
            if linked or each.terms.public:
                listed[-1]["id"] = each.id
        return listed

    def _shown(self, connection: Connection, ids: Collection[str]) -> dict[str, PublicPlayer]:
        players = self._players.read_views(connection, ids)
        # A suspended player's results stay, but not their name.
        for hidden in contact.hidden_from_all(connection, players, self._games.now().time):
            players[hidden] = {"id": hidden, "name": ""}
        return players

    async def encoded_view(self, tournament_id: str) -> dict[str, object]:
        """Returns a TournamentView whose values are JSON already, and shared by all who ask."""

        def read(connection: Connection) -> tuple[dict[str, msgspec.Raw], int]:
            view = self.read_view(connection, tournament_id)
            # A hold on the clocks may be over before the reading expires.
            view.pop("hold", None)
            fields = {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in view.items()}
            return fields, view["player_count"]

        seq = await self._store.look_up(queries.seq_of, tournament_id)
        if seq is None:
            raise no_such_tournament()
        reading = self._readings.get(tournament_id)
        if reading is None or reading.seq < seq or reading.is_stale:
            task = asyncio.create_task(self._store.read(read))
            reading = self._readings[tournament_id] = _Reading(seq, time.monotonic(), task)
        return {**(await asyncio.shield(reading.task))[0], **self._games.server_time()}

    async def boards(self, tournament_id: str) -> Boards:
        """Returns the boards of the latest round."""

        def read(connection: Connection) -> list[BoardView]:
            rounds = queries.load(connection, tournament_id).rounds
            ids = [pairing.game for each in rounds[-1:] for pairing in each.pairings if pairing.game]
            return [board_of(game) for game in load_games(connection, ids) if not game.damaged]

        boards = await self._store.read(read)
        return {**self._games.server_time(), "boards": boards}

    def announce(self, before: Tournament | None, after: Tournament | None) -> None:
        """Tells the followers of a committed change. None stands for a tournament that does not exist."""
        tournament = after or before
        if tournament is None or before == after:
            return
        self._games.broadcast(TopicChanged(f"tournament:{tournament.id}"))
        if tournament.terms.public and (before and summary_of(before)) != (after and summary_of(after)):
            self._games.broadcast(TopicChanged("tournaments"))
        if before and after and len(before.rounds) != len(after.rounds):
            self._games.broadcast(TopicChanged(f"boards:{tournament.id}"))

    async def announce_boards(self) -> None:
        """Tells the followers of the boards that have moved, and drops the readings that have expired."""
        moved, self._moved = self._moved, set()
        for tournament_id in moved:
            self._games.broadcast(TopicChanged(f"boards:{tournament_id}"))
        self._readings = {key: reading for key, reading in self._readings.items() if not reading.is_stale}

    def forget_readings(self, _: RestrictionsChanged) -> None:
        self._readings.clear()

    def note_game(self, event: GameChanged) -> None:
        if tournament_id := tournament_of(event.game):
            self._moved.add(tournament_id)
