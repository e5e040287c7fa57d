"""Counts how often each choice goes with a win, in the same way for the computer's games and for people's."""

from collections import Counter
from collections.abc import Iterable, Mapping

from app.rules import BLACK, WHITE

from .estimates import percent


def outcomes_of(played: Iterable[tuple[int, str]], winner: int) -> Counter[str]:
    """Counts a decided game, given as each action with the colour that made it.

    The names are `white`, `first.PIECE` and `played.CARD`, each also with the prefix `won.`. A choice that
    both sides made is left out, because it would add one win and one loss whatever it is worth. With the
    prefix `made.`, a name counts every side that made the choice.
    """
    first: dict[int, str] = {}
    choices: dict[int, set[str]] = {WHITE: {"white"}, BLACK: set()}
    for color, action in played:
        verb, _, what = action.partition(":")
        if verb in ("buy", "flip"):
            choices[color].add(first.setdefault(color, f"first.{what or 'T'}"))
        elif verb == "play":
            choices[color].add(f"played.{what}")
    won = choices[winner] - choices[1 - winner]
    made = (f"made.{name}" for own in choices.values() for name in own if name != "white")
    return Counter([*(choices[WHITE] ^ choices[BLACK]), *made, *(f"won.{name}" for name in won)])


def win_rate(counts: Mapping[str, int], name: str) -> tuple[float, ...] | None:
    """Returns the percentage of wins with its 95% interval, or None if no game counts."""
    return percent(counts.get(f"won.{name}", 0), counts.get(name, 0))
