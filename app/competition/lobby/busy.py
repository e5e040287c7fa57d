"""A person plays one real-time game at a time, so the start of one withdraws their offers of others."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.model.lifecycle import GameCreated, GameStarted, SeatTaken
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions import offers
from app.players.identity.queries import games as index
from app.store.db.engine import take_lock
from app.store.outbox import Job
from app.store.store import Store

from . import queries
from .listing import lobby_part


def _takes_both_players(game: Game) -> bool:
    """Says whether two people must be at this real-time game now, and so can play no other."""
    people = [seat for seat in game.seats if seat and not seat.computer and not seat.bot]
    return not game.result and game.is_real_time and len(people) == 2


def players_now_busy(event: GameCreated | GameStarted) -> str | None:
    """Returns the payload for `withdraw_offers`: the time, the game's creator and the other player."""
    game = event.game
    if not (any(game.player_ids) and _takes_both_players(game)):
        return None
    # A dash stands for a seat without a player.
    creator, other = (game.player_ids[color] or "-" for color in (game.creator, 1 - game.creator))
    return f"{game.updated_at} {creator} {other}"


async def withdraw_offers(store: Store, games: Games, job: Job) -> None:
    """Ends the real-time offers of two people who have just been seated at a game in real time."""
    since, creator, other = job.payload.split()
    # A creator who is away has not taken up this game, and might still come back for another.
    is_present = {other: True, creator: bool(await games.presence.online([creator]))}
    for player_id in is_present.keys() - {"-"}:
        withdraw = partial(_withdraw, player_id=player_id, since=int(since), is_present=is_present[player_id])
        for game in await store.read(queries.with_offers, player_id):
            if withdraw(game, games.now()):
                # The game may have been deleted meanwhile.
                with suppress(Refusal):
                    await games.change(game.id, withdraw, _hide_invitation)


def _withdraw(game: Game, now: Now, player_id: str, since: int, is_present: bool) -> Change | None:
    """Withdraws the player's lobby invitation, and if they are present, their challenge or rematch offer."""
    if not game.is_real_time or game.created_at > since or player_id not in game.player_ids:
        return None
    color = game.player_ids.index(player_id)
    is_own = color == (game.rematch.offered_by if game.rematch else game.creator)
    is_offer = lobby_part(game) == "live" or (is_present and (game.rematch or game.invited))
    return offers.call_off(game, now, color) if is_own and is_offer else None


def _hide_invitation(connection: Connection, game: Game) -> None:
    if game.started_at is None:
        index.hide(connection, game.player_ids[game.creator], game.id, True)


def refuse_busy_host(connection: Connection, event: SeatTaken) -> None:
    """Refuses to join an invitation whose host has begun another game, before the withdrawal has run."""
    invitation = event.joined
    if invitation is None or lobby_part(invitation) != "live":
        return
    take_lock(connection)
    for game in queries.unfinished_of(connection, invitation.player_ids[invitation.creator]):
        is_later = (game.started_at or game.created_at) >= invitation.created_at
        if game.id != invitation.id and is_later and _takes_both_players(game):
            raise Refusal("game_over", "the invitation was withdrawn")
