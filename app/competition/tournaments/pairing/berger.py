"""Pairs a round robin by the Berger tables."""

from .draw import Draw


def cycle_length(players: int) -> int:
    return players - 1 + players % 2


def berger_round(players: int, index: int, *, double: bool = False) -> Draw:
    """Pairs the round with this index, from 0. The second cycle repeats the first with changed colours."""
    length = cycle_length(players)
    cycle, index = divmod(index, length)
    # The first cycle's last two rounds swap, as FIDE recommends, so that no colour comes three times running.
    if double and not cycle and index >= length - 2 > 0:
        index = 2 * length - 3 - index
    # The last number stays on the first board, and the others turn around it.
    first = index * (length + 1) // 2 % length
    boards = [((first + gap) % length, (first - gap) % length) for gap in range(1, (length + 1) // 2)]
    if length < players:
        boards.insert(0, (length, first) if index % 2 else (first, length))
    if cycle:
        boards = [(black, white) for white, black in boards]
    return Draw(boards, first if length == players else None)
