"""Notes that a player has had a hint. That leaves the version alone, so it makes no action stale."""

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.model.refusal import Refusal
from app.rules.model.material import COLOR_NAMES

from .acting import require_decision


def require_hint(game: Game, color: int, version: int) -> None:
    if not game.allows_hints:
        raise Refusal("no_hints", "hints are for unrated games against the computer, outside tournaments")
    require_decision(game, color, version)


def note_hint(game: Game, _: Now, color: int, version: int) -> Change | None:
    """Counts a hint, but only once for each decision."""
    require_hint(game, color, version)
    if game.hinted_version == version:
        return None
    noted = replace(game, hints_used=game.hints_used + 1, hinted_version=version)
    return Change(noted, "hint", color, [{"type": "hint", "by": COLOR_NAMES[color]}])
