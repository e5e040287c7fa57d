"""Does everything that can be asked of a tournament. Methods raise Refusal or Unavailable."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from app.games.history.exporting import record_lines
from app.games.model.change import Transition
from app.games.model.clocks import DAY_MS
from app.games.model.refusal import Refusal, id_reused, unavailable
from app.games.service import Games
from app.games.storage.loading import load_games
from app.games.transitions.seating import derive_id
from app.players.identity.model import Player
from app.players.identity.service import Players
from app.players.moderation import contact
from app.players.moderation.checks import require_may_begin
from app.players.moderation.switches import read_status
from app.store.db.chunks import in_chunks
from app.store.db.writer import Conflict, Write
from app.store.store import Store

from . import entries, progress, queries
from .dates import Dates
from .exports import part_of
from .following import Following
from .model import Entrant, Terms, Tournament
from .rounds import Rounds
from .views import summary_of
from .wire import TournamentLists, TournamentSummary, TournamentView

# These limits hold for each organiser.
MAX_UNFINISHED, MAX_PUBLIC = 50, 5
MAX_LISTED, MAX_WON_LISTED = 20, 10
_YEAR_MS = 366 * DAY_MS
# A date may lie this far in the past, since a form gives whole minutes.
_CLOCK_ERROR_MS = 60_000
_RECORDS_AT_ONCE = 16


class Tournaments:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        self.following = Following(store, games, players)
        self.rounds = Rounds(store, games, players, self.following)
        self.dates = Dates(store, games, self.rounds)

    async def create(self, organiser: Player, token: str, terms: Terms) -> Tournament:
        """Creates a tournament. The token decides the id, so a repeated request finds the same one."""
        tournament_id, now = derive_id(f"tournament:{organiser.id}:{token}"), self._games.now().time
        new = Tournament(id=tournament_id, terms=terms, organiser=organiser.id, created_at=now)

        def write(connection: Connection) -> None:
            queries.create(connection, new)
            self._require_may_begin(connection, organiser, public=terms.public)
            if terms.starts_at is not None and not now - _CLOCK_ERROR_MS < terms.starts_at <= now + _YEAR_MS:
                raise Refusal(
                    "invalid_request", "starts_at: give a time within the coming year, in milliseconds"
                )
            if terms.previous:
                queries.load(connection, terms.previous).require_organiser(organiser.id)
            if terms.public:
                # A public tournament's name is shown to everyone.
                contact.require_may_write(connection, organiser.id, "", now)
            unfinished, public = queries.count_run_by(connection, organiser.id)
            if unfinished > MAX_UNFINISHED or public > MAX_PUBLIC:
                most = f"{MAX_UNFINISHED} tournaments at a time, {MAX_PUBLIC} of them public"
                raise Refusal("too_many_tournaments", f"a player organises {most}")

        with suppress(Conflict):
            await self._store.write(write)
            self.following.announce(None, new)
            return new
        if await self._store.read(queries.seq_of, tournament_id) is None:
            # The organiser has just been merged or erased. A repeat proves its key anew.
            raise unavailable()
        made = await self.get(tournament_id)
        # The start fills in a number of rounds that was left open.
        rounds = terms.rounds or (made.terms.rounds if made.status != "waiting" else 0)
        if made.terms != replace(terms, rounds=rounds):
            raise id_reused("token")
        return made

    async def get(self, tournament_id: str) -> Tournament:
        return await self._store.read(queries.load, tournament_id)

    async def view(self, tournament_id: str) -> TournamentView:
        return await self._store.read(self.following.read_view, tournament_id)

    async def lists(self, player: Player | None) -> TournamentLists:
        def read(connection: Connection) -> TournamentLists:
            mine = queries.of_player(connection, player.id, MAX_LISTED) if player else []
            is_closed = "lobby_closed" in read_status(connection)
            listed = [] if is_closed else queries.listed(connection, MAX_LISTED)
            reader, now = player.id if player else "", self._games.now().time
            won = [] if is_closed else queries.lately_won(connection, MAX_WON_LISTED)
            hidden = contact.out_of_reach(connection, reader, [each.organiser for each in listed + won], now)
            public = [each for each in listed if each.organiser not in hidden]
            past = {
                each.id: each for each in [*mine, *(each for each in won if each.organiser not in hidden)]
            }
            latest_first = sorted(past.values(), key=lambda each: -(each.ended_at or 0))
            return {
                "public": [*map(summary_of, public)],
                "mine": [*map(summary_of, mine)],
                "past": self.following.past(connection, latest_first, linked=True),
            }

        return await self._store.read(read)

    async def records(self, tournament: Tournament) -> AsyncIterator[str]:
        """Yields the records of the finished games as JSON lines, by round and board."""

        def read(connection: Connection, batch: Sequence[str]) -> str:
            return "".join(record_lines(connection, load_games(connection, batch)))

        ids = [pairing.game for each in tournament.rounds for pairing in each.pairings if pairing.game]
        for batch in in_chunks(ids, _RECORDS_AT_ONCE):
            yield await self._store.read(read, batch)

    async def join(self, tournament_id: str, player: Player) -> Tournament:
        edit = partial(entries.join, entrant=await self._entrant(player))
        check = partial(self._require_may_begin, player=player)
        return await self.rounds.change(tournament_id, edit, extra=check)

    async def withdraw(self, tournament_id: str, player: Player) -> Tournament:
        edit = partial(entries.withdraw, player_id=player.id, why="left")
        return await self.rounds.change(tournament_id, edit)

    async def organise(self, tournament_id: str, organiser: Player, edit: queries.Edit) -> Tournament:
        """Makes an edit that only the tournament's organiser may make."""

        def checked(tournament: Tournament) -> Tournament:
            tournament.require_organiser(organiser.id)
            return edit(tournament)

        return await self.rounds.change(tournament_id, checked)

    async def start(self, tournament_id: str, organiser: Player) -> Tournament:
        """Starts the tournament, and returns once its first round has begun."""
        await self._store.read(self._require_may_begin, organiser)
        ratings = await self.rounds.ratings_in(await self.get(tournament_id))
        started = await self.organise(tournament_id, organiser, partial(progress.start, ratings=ratings))
        await self.rounds.paired(tournament_id)
        return started

    async def add_computer(self, tournament_id: str, organiser: Player, level: int, token: str) -> Tournament:
        entrant = Entrant(derive_id(f"computer:{tournament_id}:{token}"), level)
        return await self.organise(tournament_id, organiser, partial(entries.admit, entrant=entrant))

    async def add_bot(self, tournament_id: str, organiser: Player, bot_id: str) -> Tournament:
        bot = await self._players.get(bot_id)
        if not bot.bot:
            raise Refusal("invalid_request", "bot: this player is a person, and joins by the link")
        (await self.get(tournament_id)).require_organiser(organiser.id)
        await self._store.read(contact.require_may_meet, organiser.id, bot.id, self._games.now().time)
        entrant = replace(await self._entrant(bot), added=True)
        return await self.organise(tournament_id, organiser, partial(entries.admit, entrant=entrant))

    async def end(self, tournament_id: str, organiser: Player) -> Tournament:
        edit = partial(progress.end_early, now=self._games.now(), why="organiser")
        return await self.organise(tournament_id, organiser, edit)

    async def change_game(
        self, tournament_id: str, organiser: Player, game_id: str, transition: Transition
    ) -> Tournament:
        """Changes one of the tournament's games on the organiser's behalf."""
        tournament = await self.get(tournament_id)
        tournament.require_organiser(organiser.id)
        progress.find_game(tournament, game_id)
        await self._games.change(game_id, transition)
        return tournament

    async def search(self, text: str, status: str, skip: int, limit: int) -> list[TournamentSummary]:
        return [*map(summary_of, await self._store.read(queries.search, text, status, skip, limit))]

    async def end_as_admin(self, tournament_id: str, audit: Write | None) -> Tournament:
        edit = partial(progress.end_early, now=self._games.now(), why="admin")
        return await self.rounds.change(tournament_id, edit, extra=audit)

    async def delete(self, tournament_id: str, audit: Write) -> None:
        ended = await self.end_as_admin(tournament_id, None)

        def write(connection: Connection) -> None:
            queries.remove(connection, tournament_id)
            audit(connection)

        await self._store.write(write)
        self.following.announce(ended, None)

    def export(self, connection: Connection, player: Player) -> dict[str, object]:
        own = (self.following.read_view(connection, each) for each in queries.ids_of(connection, player.id))
        return {"tournaments": [part_of(view, player.id) for view in own]}

    async def _entrant(self, player: Player) -> Entrant:
        rating = (await self._players.view(player)).get("rating")
        return Entrant(player.id, rating=rating["value"] if rating else None)

    def _require_may_begin(self, connection: Connection, player: Player, *, public: bool = False) -> None:
        require_may_begin(connection, player.id, self._games.now().time, among_strangers=public)
