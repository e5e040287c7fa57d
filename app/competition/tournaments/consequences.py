"""Follows what happens to a player in the tournaments that they play in or organise."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from app.players.identity.events import PlayerErased, PlayerRestricted, PlayersMerged
from app.players.moderation import contact

from . import entries, queries
from .rounds import change_in


def withdraw_suspended(connection: Connection, events: Sequence[PlayerRestricted]) -> None:
    """Withdraws a suspended player, so that no opponent waits for them."""
    for transaction, player_id in events:
        if contact.hidden_from_all(connection, [player_id], transaction.now.time):
            edit = partial(entries.withdraw, player_id=player_id, why="left")
            for tournament_id in queries.ids_of(connection, player_id):
                change_in(transaction, tournament_id, edit)


def carry_over(connection: Connection, events: Sequence[PlayersMerged]) -> None:
    for transaction, kept, merged in events:
        edit = partial(entries.transfer, merged=merged.id, kept=kept.id)
        for tournament_id in queries.ids_of(connection, merged.id):
            change_in(transaction, tournament_id, edit)


def forget(connection: Connection, events: Sequence[PlayerErased]) -> None:
    for transaction, player_id in events:
        edit = partial(entries.forget, player_id=player_id)
        for tournament_id in queries.ids_of(connection, player_id):
            change_in(transaction, tournament_id, edit)
