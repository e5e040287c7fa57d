"""Pairs a Swiss round by the Dutch system, unless that would cut a small tournament short.

That system sees one round only, so six players often have no fourth. FIDE leaves this to the arbiter.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, count, takewhile

from .draw import Draw, Meeting
from .dutch import dutch_round

# With up to so many players, all pairings of a round can be tried: there are 945 at most.
SMALL_FIELD = 10
# Proving that later rounds are impossible can take very long.
_MAX_TRIES = 5000
# Whoever meets this opponent has the bye.
_BYE = -1

# The lower number comes first.
Pair = tuple[int, int]


def swiss_round(
    players: int, present: Collection[int], history: Sequence[Meeting], index: int, rounds: int
) -> Draw | None:
    """Pairs the round with this index, from 0. Returns None if no pairing is left."""
    dutch = dutch_round(players, present, history, index, rounds)
    if len(present) > SMALL_FIELD:
        return dutch
    field = [_BYE] * (len(present) % 2) + sorted(present)
    unmet = frozenset(combinations(field, 2)) - {_pair(each.white, each.black) for each in history}
    # FIDE gives no bye to a player who has had a full point without playing.
    unmet -= {
        (_BYE, player)
        for each in history
        for player, half_points in zip((each.white, each.black), each.half_points, strict=True)
        if half_points == 2 and not each.played
    }
    later = min(rounds - index, *(sum(each in pair for pair in unmet) for each in field)) - 1
    tries = count()

    def can_play(pairs: frozenset[Pair], rounds: int) -> bool:
        affordable = takewhile(lambda _: next(tries) < _MAX_TRIES, _matchings(field, pairs))
        return rounds <= 0 or (
            next(tries) < _MAX_TRIES and any(can_play(pairs - set(each), rounds - 1) for each in affordable)
        )

    if dutch:
        pairs = {*(_pair(*board) for board in dutch.boards), _pair(dutch.bye or 0, None)}
        if can_play(unmet - pairs, later):
            return dutch

    points, colors = _records(players, history)

    def cost(pairs: tuple[Pair, ...]) -> tuple[int, int]:
        """Counts first how many get a colour too often, and then how unequal the opponents are."""
        boards = _draw(pairs, points, colors).boards
        lopsided = sum(_too_often(colors[w], 1) + _too_often(colors[b], -1) for w, b in boards)
        return lopsided, sum((points[one] - points[other]) ** 2 for one, other in pairs)

    candidates = sorted(_matchings(field, unmet), key=cost)
    lasting = next((pairs for pairs in candidates if can_play(unmet - set(pairs), later)), None)
    if lasting or (candidates and not dutch):
        return _draw(lasting or candidates[0], points, colors)
    return dutch


def _pair(one: int, other: int | None) -> Pair:
    return (_BYE, one) if other is None else (min(one, other), max(one, other))


def _matchings(field: Sequence[int], unmet: frozenset[Pair]) -> Iterator[tuple[Pair, ...]]:
    if not field:
        yield ()
    for other in field[1:]:
        if (field[0], other) in unmet:
            for rest in _matchings([each for each in field[1:] if each != other], unmet):
                yield ((field[0], other), *rest)


def _records(players: int, history: Sequence[Meeting]) -> tuple[dict[int, int], list[list[int]]]:
    """Returns each player's half points, and their colours as 1 for White and -1 for Black."""
    points = dict.fromkeys(range(players), 0) | {_BYE: -1}
    colors: list[list[int]] = [[] for _ in range(players)]
    for _, white, black, half_points, played in history:
        for player, scored, color in zip((white, black), half_points, (1, -1), strict=True):
            if player is not None:
                points[player] += scored
                colors[player] += [color] * played
    return points, colors


def _too_often(colors: list[int], color: int) -> bool:
    return colors[-2:] == [color, color] or color * sum(colors) >= 2


def _draw(pairs: tuple[Pair, ...], points: dict[int, int], colors: list[list[int]]) -> Draw:
    def claim_to_black(player: int) -> tuple[int, int, list[int]]:
        own = colors[player]
        return _too_often(own, 1) - _too_often(own, -1), sum(own), own[::-1]

    games = sorted(
        (pair for pair in pairs if _BYE not in pair), key=lambda pair: -points[pair[0]] - points[pair[1]]
    )
    boards = [
        (one, other) if claim_to_black(one) <= claim_to_black(other) else (other, one) for one, other in games
    ]
    return Draw(boards, next((other for one, other in pairs if one == _BYE), None))
