"""Follows what happens to a player: ends offers that are no longer allowed, and carries rows over a merge."""

from collections.abc import Sequence
from functools import cache, partial

from sqlalchemy import Connection, func, update

from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.transitions import offers
from app.players.identity.events import PlayerRestricted, PlayersMerged
from app.players.identity.queries import games as index

from . import blocks, contact, reports, sanctions
from .tables import audit, removed_messages


def call_off_offers(connection: Connection, events: Sequence[PlayerRestricted]) -> None:
    """Ends the challenges and rematch offers between the player and whomever they may not meet."""
    for transaction, player_id in events:
        may_meet = cache(partial(contact.may_meet, connection, player_id, now=transaction.now.time))
        games = index.unfinished(connection, player_id) + index.with_rematch_offer(connection, player_id)
        for listed in games:
            if not may_meet(listed.opponent_id or ""):
                transaction.change(listed.game_id, partial(_call_off, color=listed.color))


def _call_off(game: Game, now: Now, color: int) -> Change | None:
    return offers.call_off(game, now, color) if game.rematch or game.invited else None


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for transaction, kept, merged in events:
        blocks.carry_over(connection, kept.id, merged.id)
        sanctions.carry_over(connection, kept.id, merged.id, transaction.now.time)
        reports.carry_over(connection, kept.id, merged.id)
        for table in (removed_messages, audit):
            connection.execute(update(table).filter_by(player_id=merged.id), {"player_id": kept.id})
        # The audit entry of a deleted game names its players by id, and an erasure must still find them.
        naming = update(audit).where(audit.c.action == "delete", audit.c.detail.contains(merged.id))
        connection.execute(naming.values(detail=func.replace(audit.c.detail, merged.id, kept.id)))
