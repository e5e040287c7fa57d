"""Decides how much of its clock a computer player may spend."""

_TURNS_TO_EXPECT = 40


def seconds_for_a_turn(left: float, increment: float) -> float:
    return min(left / _TURNS_TO_EXPECT + increment, left / 3)
