"""Lets Python call the compiled search, for level 4's choices and the coach's winning chances."""

import math
import threading
import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from app.rules import WHITE, Observation, State

from .jit import Array
from .network import WHOLE_GAME, Model, load
from .position import CODES, TEXTS, Position, position_of, position_seen
from .search import ANY, Tree, Trees, begin, grow

# Level 4 evaluates this many positions for each of level 3's nodes.
_EVALUATIONS_PER_NODE = 4
# The clock is read after this many evaluations.
_SLICE = 4000
# An action's value counts once it has this share of the visits of the most visited.
_TRUSTED = 0.25
# This much noise on the log-odds varies the play between equal choices.
_TIE_BREAK_NOISE = 0.01
_COLUMNS = ("action", "value", "visits", "is_exact")


class Choice(NamedTuple):
    action: str
    # The winning chance is that of the player who chooses.
    chance: float
    is_trusted: bool


def _log_odds(value: float) -> float:
    return math.log((value + 1e-6) / (1 - value + 1e-6))


def new_tree(model: Model = WHOLE_GAME) -> Trees:
    trees = Tree.array_of_one()
    load(trees["network"][0], model.weights)
    trees["discount"] = model.discount
    return trees


class Engine:
    """Searches with one network. It has a single tree, so threads take turns."""

    def __init__(self, model: Model = WHOLE_GAME) -> None:
        self._trees, self._lock = new_tree(model), threading.Lock()
        self._edges: Array = self._trees["edges"][0].view(np.ndarray)
        self._root: Array = self._trees["nodes"][0, :1].view(np.ndarray)

    def choices(
        self, observation: Observation, evaluations: int, seconds: float = math.inf, among: Sequence[str] = ()
    ) -> list[Choice]:
        """Values every legal action. With `among`, only those actions are searched, and all equally."""
        with self._lock:
            edges = self._search(position_seen(observation), evaluations, seconds, among)
            rows = list(zip(*(edges[name].tolist() for name in _COLUMNS), strict=True))
        least = _TRUSTED * max(visits for _, _, visits, _ in rows)
        return [
            Choice(
                TEXTS[code], value if observation.seat == WHITE else 1 - value, is_exact or visits >= least
            )
            for code, value, visits, is_exact in rows
        ]

    def best_action(self, observation: Observation, random: Random, nodes: int, seconds: float) -> str:
        evaluations = nodes * _EVALUATIONS_PER_NODE // (1 if observation.decision == "move" else 3)
        trusted = [choice for choice in self.choices(observation, evaluations, seconds) if choice.is_trusted]
        return max(
            trusted, key=lambda choice: _log_odds(choice.chance) + _TIE_BREAK_NOISE * random.random()
        ).action

    def white_chance(self, state: State, evaluations: int) -> float:
        """Returns White's value in a running game, with both hands open."""
        with self._lock:
            self._search(position_of(state), evaluations, math.inf, ())
            return float(self._root["value"][0])

    def _search(self, position: Position, evaluations: int, seconds: float, among: Sequence[str]) -> Array:
        """Searches the position, and returns the root's edges."""
        deadline = time.monotonic() + seconds
        begin(self._trees, position)
        edges = self._edges[: self._root["end_edge"][0]]
        for first in [edges["action"].tolist().index(CODES[action]) for action in among] or [ANY]:
            left = evaluations // (len(among) or 1)
            while left > 0 and time.monotonic() < deadline and grow(self._trees, min(left, _SLICE), first):
                left -= _SLICE
        return edges
