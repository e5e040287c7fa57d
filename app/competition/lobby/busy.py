"""A person plays one real-time game at a time, so the start of one withdraws their offers of others."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.games.live.outbox import Consumer
from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage.saving import lobby_part
from app.games.transitions import endings, offers
from app.players.identity.queries import games as index
from app.players.identity.service import Players
from app.store.db.engine import take_lock
from app.store.db.writer import Write
from app.store.outbox import Job
from app.store.store import Store

from . import queries


def _takes_both_players(game: Game) -> bool:
    """Says whether two people must be at this real-time game now, so that neither can play another."""
    people = [seat for seat in game.seats if seat and not seat.computer and not seat.bot]
    return not game.result and game.is_real_time and len(people) == 2


class BusyPlayers:
    def __init__(self, store: Store, games: Games, players: Players) -> None:
        self._store, self._games, self._players = store, games, players
        games.add_consumer(Consumer("busy players", _players_now_busy, self._withdraw_offers))
        games.add_guard(self._refuse_busy_host)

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
