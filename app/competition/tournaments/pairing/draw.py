"""What the pairing systems are given, and what they answer."""

from typing import NamedTuple


class Draw(NamedTuple):
    """One round: White and Black by board, and the player who is left over."""

    boards: list[tuple[int, int]]
    bye: int | None = None


class Meeting(NamedTuple):
    """A pairing that has its result, or with no `black`, a bye."""

    round: int
    white: int
    black: int | None
    half_points: tuple[int, int]
    # False for a bye, a forfeit and a game that counts for nobody.
    played: bool
