"""Shows a player's new name in their games. A name is a way to write to the opponent, like the chat."""

from collections.abc import Iterable

from app.games.live.transaction import Transaction
from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.transitions import holders
from app.players.moderation import contact

from .model import Player
from .queries.games import Listed


def show_name(transaction: Transaction, player: Player, games: Iterable[Listed]) -> None:
    """Puts the name on the player's seats, except in the games in which they could not chat either."""

    def rename(game: Game, now: Now) -> Change | None:
        return None if game.is_closed else holders.rename(game, now, player.id, player.name)

    connection, time = transaction.connection, transaction.now.time
    for listed in games:
        if contact.may_write(connection, player.id, listed.opponent_id or "", time):
            transaction.change(listed.game_id, rename)
