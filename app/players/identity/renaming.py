"""Showing a player's new name in their games. A name is a way to write to the opponent, like the chat."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from app.games.live.transaction import ChangeGame
from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.transitions import holders

from .extension import Extension
from .model import Player
from .queries.games import Listed


def show_name(
    connection: Connection,
    change_game: ChangeGame,
    player: Player,
    games: Iterable[Listed],
    extensions: Sequence[Extension],
) -> None:
    """Puts the name on the player's seats, except in the games in which they could not chat either."""

    def rename(game: Game, now: Now) -> Change | None:
        return None if game.is_closed else holders.rename(game, now, player.id, player.name)

    for listed in games:
        if all(each.may_write(connection, player.id, listed.opponent_id or "") for each in extensions):
            change_game(listed.game_id, rename)
