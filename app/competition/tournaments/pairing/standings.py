"""Computes points and tie-breaks. Rounds without a game count as in FIDE's tie-break rules of 2026."""

from collections.abc import Iterable
from typing import NamedTuple

from .draw import Meeting


class Standing(NamedTuple):
    player: int
    rank: int
    points: float
    # This is 0 in a round robin, where everyone has the same opponents.
    buchholz: float
    sonneborn_berger: float


class _Outcome(NamedTuple):
    opponent: int | None
    points: float
    played: bool


_ABSENT = _Outcome(None, 0, False)


def standings(players: int, meetings: Iterable[Meeting], rounds: int, *, swiss: bool) -> list[Standing]:
    """Ranks the players, best first, after so many complete `rounds`. Those who are level share a rank."""
    outcomes = [dict.fromkeys(range(rounds), _ABSENT) for _ in range(players)]
    for index, white, black, half_points, played in meetings:
        outcomes[white][index] = _Outcome(black, half_points[0] / 2, played)
        if black is not None:
            outcomes[black][index] = _Outcome(white, half_points[1] / 2, played)
    points = [sum(outcome.points for outcome in each.values()) for each in outcomes]
    for_others = [points[each] + swiss * _rounds_after_leaving(outcomes[each]) / 2 for each in range(players)]

    def strength(player: int, outcome: _Outcome) -> float:
        """In a Swiss, a round without a game counts as one against an equal, up to a limit."""
        limit = swiss * rounds / 2 if outcome.opponent is None else for_others[outcome.opponent]
        return min(limit, points[player]) if swiss and not outcome.played else limit

    scores = [
        (
            points[player],
            sum(strength(player, outcome) for outcome in own.values()) if swiss else 0,
            sum(strength(player, outcome) * outcome.points for outcome in own.values()),
        )
        for player, own in enumerate(outcomes)
    ]
    table: list[Standing] = []
    for rank, player in enumerate(sorted(range(players), key=scores.__getitem__, reverse=True), 1):
        level = table and scores[table[-1].player] == scores[player]
        table.append(Standing(player, table[-1].rank if level else rank, *scores[player]))
    return table


def _rounds_after_leaving(outcomes: dict[int, _Outcome]) -> int:
    """Counts the rounds after a withdrawal. They count as draws, so that it does not harm opponents."""
    last = max((index for index, each in outcomes.items() if each.played or each.points), default=-1)
    return sum(index > last and each == _ABSENT for index, each in outcomes.items())
