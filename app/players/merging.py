"""Making one player of two."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from app.games.live.transaction import ChangeGame
from app.games.model.refusal import Refusal
from app.games.transitions import holders

from .extension import Extension
from .model import Player
from .queries import devices
from .queries import games as index

# Each is rewritten while all other games wait.
MAX_MERGED_GAMES = 1000


def merge(
    connection: Connection,
    change_game: ChangeGame,
    kept: Player,
    merged: Player,
    extensions: Sequence[Extension],
) -> None:
    """Both players must be locked."""
    if kept.bot != merged.bot:
        raise Refusal("cannot_merge", "a bot and a person cannot be merged")
    if index.share_unfinished(connection, kept.id, merged.id):
        raise Refusal("cannot_merge", "these two players share a game that is not over")
    games = index.every(connection, merged.id, MAX_MERGED_GAMES + 1)
    if len(games) > MAX_MERGED_GAMES:
        raise Refusal(
            "cannot_merge",
            f"at most {MAX_MERGED_GAMES} games can be brought along; make the code on this device",
        )
    for extension in extensions:
        extension.merge(connection, kept, merged)
    for listed in games:
        change_game(listed.game_id, partial(holders.transfer, merged=merged.id, kept=kept.id))
        if listed.ended_at is None:
            change_game(
                listed.game_id, partial(holders.rename, player=kept.id, name=kept.name or merged.name)
            )
    devices.hand_over(connection, merged.id, kept.id)
