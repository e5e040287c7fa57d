"""Searches the `move` steps of the coming turns by alpha-beta. Trades, cards and the die are left out."""

import math
import time
from collections.abc import Iterator
from typing import Final

from .bitboards import TRAITOR_ATTACKS
from .evaluation import MAX_SCORE, WON, Evaluation
from .position import KING, MONEY, Move, Position, flipped, moves_in, played

# Above the last ply, only this many of the moves that look best are followed.
_WIDTH: Final = 5
# One quiet move is assumed to change a score by at most this much.
_MARGIN: Final = 0.25
# Being mated costs this much. It is not a loss, as a card or the die may still bring a second move.
_MATED: Final = 2.5
_MAX_CHECK_EXTENSIONS: Final = 2


class OutOfNodes(Exception):
    """The search has evaluated as many positions as it was allowed."""


class Search:
    """A search is made anew for each decision, so that its caches cannot carry over earlier ones."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self._limit = self._deadline = math.inf
        self._scores: dict[Position, tuple[float, bool]] = {}
        self._best: dict[Position, Move] = {}
        self._killers: dict[tuple[int, int], Move] = {}

    def allow(self, nodes: int, deadline: float) -> None:
        """Makes the search raise OutOfNodes after `nodes` more positions, or at the monotonic `deadline`."""
        self._limit, self._deadline = len(self._scores) + nodes, deadline

    def static_score(self, position: Position) -> float:
        return self.evaluate(position)[0]

    def evaluate(self, position: Position) -> tuple[float, bool]:
        """Calls `Evaluation.score` through a cache, and counts each new position against the limit."""
        known = self._scores.get(position)
        if known is None:
            if len(self._scores) >= self._limit or time.monotonic() > self._deadline:
                raise OutOfNodes
            known = self._scores[position] = self.evaluation.score(position)
        return known

    def score(
        self,
        position: Position,
        depth: int,
        alpha: float = -WON,
        beta: float = WON,
        extensions: int = _MAX_CHECK_EXTENSIONS,
    ) -> float:
        """Returns the mover's score after `depth` more moves. Outside the window it is only a bound."""
        static, check = self.evaluate(position)
        if abs(static) == WON:
            return static
        if check and extensions:
            depth, extensions = depth + 1, extensions - 1
        elif (
            depth == 0
            or (not check and static - _MARGIN * depth >= beta)
            or (depth == 1 and not check and static + 3 * _MARGIN <= alpha)
        ):
            return static

        best = -WON
        for move, child in self._children(position, depth):
            score = -self.score(child, depth - 1, -beta, -max(alpha, best), extensions)
            if score > best:
                best = score
                if best > alpha:
                    self._best[position] = self._killers[position.color, depth] = move
                if best >= beta:
                    break
        return max(-MAX_SCORE, min(static, 0) - _MATED) if best == -WON else best

    def _children(self, position: Position, depth: int) -> Iterator[tuple[Move, Position]]:
        """Yields the moves with their positions lazily, since the first move often causes a cutoff."""
        moves = moves_in(position)
        first = self._best.get(position) or self._killers.get((position.color, depth))
        if first in moves:
            moves.remove(first)
            yield first, _after(position, first)
        children = ((move, _after(position, move)) for move in moves)
        if depth == 1:
            yield from children
        else:
            yield from sorted(children, key=lambda child: self.evaluate(child[1]))[:_WIDTH]


def _after(position: Position, move: Move) -> Position:
    """Plays the move. A player whose last king ends up beside the hostile traitor buys it if they can."""
    child = played(position, move)
    color, _, them, traitor, owner, value = child
    kings = them[KING]
    if owner == color and kings & TRAITOR_ATTACKS[traitor] and them[MONEY] >= value and not kings & kings - 1:
        return flipped(child)
    return child
