"""Plays and judges the game: the computer opponent, the arena and the coach's analysis."""

from .levels import choose

__all__ = ["choose"]
