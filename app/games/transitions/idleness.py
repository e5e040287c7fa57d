"""Ends idle games in which no clock runs: the actor is warned, and then loses."""

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.clocks import DAY_MS, flag_time
from app.games.model.game import Ending, Game, Now
from app.rules.model.material import COLOR_NAMES

from .endings import can_abort, end

WARN_AFTER_MS = 14 * DAY_MS
# This is play time from the warning on, so that it does not run out while the server is off.
END_AFTER_MS = 30 * DAY_MS


def warn_or_end(game: Game, now: Now, version: int) -> Change | None:
    """Warns the actor or ends the game. Call it once the game has stood at `version` for WARN_AFTER_MS."""
    actor = game.actor
    if actor is None or game.version != version or flag_time(game.clock) is not None:
        return None
    if game.idle_warned_at is None:
        warned = replace(game, idle_warned_at=now.play_time)
        return Change(warned, "idle_warning", None, [{"type": "idle_warning", "by": COLOR_NAMES[actor]}])
    if now.play_time < game.idle_warned_at + END_AFTER_MS:
        return None
    has_no_outcome = can_abort(game) or game.computer_waits
    return end(
        game, now, "idle_end", None, Ending("aborted") if has_no_outcome else Ending("abandoned", 1 - actor)
    )
