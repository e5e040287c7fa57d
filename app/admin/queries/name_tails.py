"""Keeps the index that finds a game by any part of a player's name.

Every suffix of a name is indexed, so a search for a part of it is a prefix search.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert

from app.admin.tables import name_tails
from app.games.model.game import Game
from app.games.model.lifecycle import GameCreated, SeatsChanged
from app.games.storage.saving import seat_key

TAIL_LENGTH = 40


def index_names(connection: Connection, events: Sequence[GameCreated | SeatsChanged]) -> None:
    if changed := [event.game.id for event in events if isinstance(event, SeatsChanged)]:
        connection.execute(delete(name_tails).where(name_tails.c.game_id.in_(changed)))
    games = {event.game.id: event.game for event in events}.values()
    if rows := [{"game_id": game.id, "tail": tail} for game in games for tail in _tails(game)]:
        connection.execute(insert(name_tails), rows)


def _tails(game: Game) -> set[str]:
    keys = [seat_key(seat) for seat in game.seats if seat]
    return {key[at : at + TAIL_LENGTH] for key in keys for at in range(len(key)) if not key[at].isspace()}
