"""The Berger tables of a round robin."""

from .draw import Draw


def cycle_length(players: int) -> int:
    return players - 1 + players % 2


def berger_round(players: int, index: int, *, double: bool = False) -> Draw:
    """The round with this index, from 0. The second cycle repeats the first with the colours changed."""
    length = cycle_length(players)
    cycle, index = divmod(index, length)
    # As FIDE recommends, or somebody would have one colour three times running.
    if double and not cycle and index >= length - 2 > 0:
        index = 2 * length - 3 - index
    # The last number stays on the first board, and the others turn around it.
    first = index * (length + 1) // 2 % length
    boards = [((first + step) % length, (first - step) % length) for step in range(1, (length + 1) // 2)]
    if length < players:
        boards.insert(0, (length, first) if index % 2 else (first, length))
    if cycle:
        boards = [(black, white) for white, black in boards]
    return Draw(boards, first if length == players else None)
