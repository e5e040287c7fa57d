"""Chooses the player for the games of a balance report."""

from typing import Final

from app.computer.levels import available_levels

# Both limits are about a fiftieth of level 4's usual search, so that a thousand games take minutes.
_NODES: Final = 100
EFFORT: Final = 0.02


def player_level() -> int:
    """Returns 4, or 3 where Numba is missing."""
    return 4 if 4 in available_levels() else 3


def player_name() -> str:
    return f"4:{_NODES}" if player_level() == 4 else "3"
