"""Declares what the pairing systems are given, and what they answer."""

from typing import NamedTuple


class Draw(NamedTuple):
    """Holds one round's White and Black by board, and the player who is left over."""

    boards: list[tuple[int, int]]
    bye: int | None = None


class Meeting(NamedTuple):
    """Holds a pairing with its result. Without `black` it is a bye."""

    round: int
    white: int
    black: int | None
    half_points: tuple[int, int]
    # This is False for a bye, a forfeit and a game that counts for nobody.
    played: bool
