"""Decides which games the lobby lists, and keeps their rows."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection, delete, insert

from app.games.model.game import Game
from app.games.model.lifecycle import GameEvent

from .tables import lobby_games

LobbyPart = Literal["live", "days", "playing"]


def lobby_part(game: Game) -> LobbyPart | None:
    """Says where the lobby lists the game. A challenge is for one player, so it shows only once it runs."""
    if not game.public or game.status == "over":
        return None
    if game.status == "playing":
        return "playing"
    if game.invited or not any(game.player_ids):
        return None
    return "days" if game.clock and not game.is_real_time else "live"


def list_games(connection: Connection, events: Sequence[GameEvent]) -> None:
    games = {event.game.id: event.game for event in events if event.game.public}
    if not games:
        return
    connection.execute(delete(lobby_games).where(lobby_games.c.game_id.in_(games)))
    rows = [
        {
            "game_id": game.id,
            "part": part,
            "listed_at": game.started_at or game.created_at,
            "host_id": game.player_ids[game.creator] if part == "live" else None,
        }
        for game in games.values()
        if (part := lobby_part(game))
    ]
    if rows:
        connection.execute(insert(lobby_games), rows)
