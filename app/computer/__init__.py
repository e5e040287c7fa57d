"""Plays and judges the game: the computer opponent, the arena and the coach's analysis."""

from .levels import NODES, choose, winning_chance

__all__ = ["NODES", "choose", "winning_chance"]
