"""Lets the levels and the judge call the search, in machine code or in plain Python."""

import math
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.rules import BLACK, Observation, State

from .network import Model, load
from .position import CODES, MAX_ACTIONS, TEXTS, Position, position_of, position_seen
from .search import ANY, Tree, begin, grow, read_root

# The clock is read after this many evaluations, which take a few milliseconds.
_COMPILED_SLICE, _PLAIN_SLICE = 4000, 40
# An action's value counts once it has this share of the visits of the most visited. Any other gets at most
# _DOUBT times the odds of the best that counts.
_TRUSTED, _DOUBT = 0.25, 0.985


class _Edge(NamedTuple):
    action: int
    value: float
    visits: float
    is_exact: bool


class Engine:
    """Searches with one network. It has a single tree, so threads take turns."""

    def __init__(self, model: Model, *, is_compiled: bool) -> None:
        self._is_compiled, self._lock = is_compiled, threading.Lock()
        self._begin, self._grow, self._read_root = begin, grow, read_root
        if is_compiled:
            from .compiler import compiled

            self._begin, self._grow, self._read_root = compiled(begin), compiled(grow), compiled(read_root)
        self._trees = Tree.array_of_one() if is_compiled else [Tree()]
        load(self._trees[0].network, model.weights)
        self._trees[0].discount = model.discount
        self._numbers = np.zeros(1 + len(_Edge._fields) * MAX_ACTIONS)

    def values(
        self,
        known: State | Observation,
        evaluations: int,
        seconds: float = math.inf,
        among: Sequence[str] = (),
    ) -> dict[str, float]:
        """Values every legal action from 0 to 1, for the seat of an Observation, and for White in a State.

        Weak actions get little search, and are rated below the best of those that got much. With `among`,
        only those actions are valued, and they share the search evenly.
        """
        _, edges = self._search(known, evaluations, seconds, among)
        is_black = isinstance(known, Observation) and known.seat == BLACK
        values = {TEXTS[edge.action]: 1 - edge.value if is_black else edge.value for edge in edges}
        if among or not edges:
            return {action: values[action] for action in among}
        least = _TRUSTED * max(edge.visits for edge in edges)
        trusted = {TEXTS[edge.action] for edge in edges if edge.is_exact or edge.visits >= least}
        best = max(values[action] for action in trusted)
        most = _DOUBT * best / (_DOUBT * best + 1 - best) - 1e-6
        return {action: value if action in trusted else min(value, most) for action, value in values.items()}

    def white_value(self, known: State | Observation, evaluations: int) -> float:
        return self._search(known, evaluations, math.inf, ())[0]

    def _search(
        self, known: State | Observation, evaluations: int, seconds: float, among: Sequence[str]
    ) -> tuple[float, list[_Edge]]:
        """Returns the root's value and edges. The game must be running. In a State, both hands are open."""
        deadline, step = time.monotonic() + seconds, _COMPILED_SLICE if self._is_compiled else _PLAIN_SLICE
        position = position_seen(known) if isinstance(known, Observation) else position_of(known)
        with self._lock:
            self._begin(self._trees, position if self._is_compiled else Position.unpacked(position))
            actions = [edge.action for edge in self._root()[1]] if among else []
            for first in [actions.index(CODES[action]) for action in among] or [ANY]:
                spent, share = 0, evaluations // (len(among) or 1)
                while spent < share and time.monotonic() < deadline:
                    if not (more := self._grow(self._trees, min(share - spent, step), first)):
                        break
                    spent += more
            return self._root()

    def _root(self) -> tuple[float, list[_Edge]]:
        count = self._read_root(self._trees, self._numbers)
        rows = self._numbers[1:count].reshape(-1, len(_Edge._fields)).tolist()
        return float(self._numbers[0]), list(map(_Edge._make, rows))
