"""Merges two players into one."""

from functools import partial

from app.games.live.transaction import Transaction
from app.games.model.refusal import Refusal
from app.games.transitions import holders

from .events import PlayerRestricted, PlayersMerged
from .model import Player
from .queries import devices, players
from .queries import games as index
from .renaming import show_name

# A merge rewrites each of the player's games while all other games wait.
MAX_MERGED_GAMES = 1000


def merge(transaction: Transaction, kept: Player, merged: Player) -> Player:
    """Gives `kept` all that `merged` has, and returns `kept` as they now are. Both must be locked."""
    connection = transaction.connection
    if kept.bot != merged.bot:
        raise Refusal("cannot_merge", "a bot and a person cannot be merged")
    if index.unfinished(connection, kept.id, 1, opponent_id=merged.id):
        raise Refusal("cannot_merge", "these two players share a game that is not over")
    games = index.every(connection, merged.id, MAX_MERGED_GAMES + 1)
    if len(games) > MAX_MERGED_GAMES:
        raise Refusal(
            "cannot_merge",
            f"at most {MAX_MERGED_GAMES} games can be brought along; make the code on this device",
        )
    transaction.publish(PlayersMerged(transaction, kept, merged))
    for listed in games:
        transaction.change(listed.game_id, partial(holders.transfer, merged=merged.id, kept=kept.id))
    devices.hand_over(connection, merged.id, kept.id)
    renamed = [listed for listed in games if listed.ended_at is None]
    # A name that the admin has chosen stays in any case, or a merge would get round the lock.
    if not kept.name_locked and (merged.name_locked or (merged.name and not kept.name)):
        kept = kept._replace(name=merged.name, name_locked=merged.name_locked)
        players.change(connection, kept.id, name=kept.name, name_locked=kept.name_locked)
        renamed = index.unfinished(connection, kept.id)
    if kept.name:
        show_name(transaction, kept, renamed)
    transaction.publish(PlayerRestricted(transaction, kept.id))
    return kept
