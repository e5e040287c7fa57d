"""The computer opponent and the arena. Knows only the rules."""

from .levels import LEVELS, NODES, choose, winning_chance

__all__ = ["LEVELS", "NODES", "choose", "winning_chance"]
