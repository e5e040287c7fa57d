"""How other features take part in what happens to a player."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from app.games.live.transaction import ChangeGame
from app.games.model.game import Game

from .model import Player
from .wire import MyGame, PublicPlayer


class Extension:
    """A feature overrides what it needs, and adds itself to `Players.extensions`. All run in a thread."""

    def describe(self, connection: Connection, views: Mapping[str, PublicPlayer]) -> None:
        """Adds fields to the public views, which are given by id."""

    def describe_games(
        self, connection: Connection, player: Player, rows: Sequence[tuple[Game, MyGame]]
    ) -> None:
        """Adds fields to a page of the player's games, before those that are `waiting` are put first."""

    def may_write(self, connection: Connection, player_id: str, opponent_id: str) -> bool:
        """Says whether the player's new name may appear in their games with this opponent."""
        return True

    def reconsider(self, connection: Connection, change_game: ChangeGame, player_id: str) -> None:
        """Takes the player out of what they may no longer join, after a block, a suspension or a merge."""

    def merge(self, connection: Connection, kept: Player, merged: Player) -> None:
        """Moves rows over, in the transaction that then deletes `merged`. May raise `cannot_merge`."""

    def export(self, connection: Connection, player: Player) -> dict[str, object]:
        """Parts of the player's download: all that the feature stores about them."""
        return {}

    def erase(self, connection: Connection, player: Player) -> None:
        """Removes what no cascade does, in the transaction that then deletes the player."""
