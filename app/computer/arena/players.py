"""Loads the arena's players: a level, `random`, or a user's own class."""

import importlib
import importlib.util
import math
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Protocol

from tqdm import tqdm

from app.computer.compiled.cache import is_compiled, progress
from app.computer.compiled.loading import load_engine
from app.computer.levels import LEVELS, NEEDS_NUMBA, NODES, available_levels, choose
from app.rules import Observation


class Player(Protocol):
    """A player is made anew for each game, with a seeded `random.Random` as its only argument."""

    def choose(self, observation: Observation) -> str:
        """Returns one of `observation.legal`."""


PlayerFactory = Callable[[Random], Player]
PLAYER_NAMES = "1, 2, 3, 4, 3:NODES, 4:NODES, random, FILE.py:Class or MODULE:Class"


class BadPlayer(Exception):
    """A player cannot be loaded, fails, or breaks the rules."""


class RandomPlayer:
    def __init__(self, random: Random) -> None:
        self.random = random

    def choose(self, observation: Observation) -> str:
        return self.random.choice(observation.legal)


class Level:
    def __init__(self, random: Random, level: int, nodes: int = NODES) -> None:
        self.random, self.level, self.nodes = random, level, nodes
        self.seconds = math.inf

    def set_time_limit(self, seconds: float) -> None:
        self.seconds = seconds

    def choose(self, observation: Observation) -> str:
        return choose(observation, self.level, self.random, nodes=self.nodes, seconds=self.seconds)


@cache
def player_named(name: str) -> PlayerFactory:
    """Loads the player with this name, which has one of the forms in PLAYER_NAMES. Raises BadPlayer."""
    if name == "random":
        return RandomPlayer
    if name in map(str, LEVELS):
        return _level(int(name), NODES)
    source, _, attribute = name.rpartition(":")
    if source in ("3", "4") and attribute.isdecimal() and len(attribute) < 10:
        return _level(int(source), int(attribute))
    if not source or source.isdecimal():
        raise BadPlayer(f"{name!r} is no player: use {PLAYER_NAMES}")
    try:
        factory: PlayerFactory = getattr(_module(source), attribute)
    except Exception as error:
        raise BadPlayer(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(getattr(factory, "choose", None)):
        raise BadPlayer(f"{name} is not a class with a method choose(observation)")
    return factory


def _level(level: int, nodes: int) -> PlayerFactory:
    if level not in available_levels():
        raise BadPlayer(NEEDS_NUMBA)
    # The engine is loaded now, so that loading is not timed as a part of the first decision.
    if is_compiled():
        load_engine()
    elif level == 4:
        _compile_with_progress()
    return partial(Level, level=level, nodes=nodes)


def _compile_with_progress() -> None:
    shape = "Compiling the engine, once: {percentage:3.0f}%|{bar}|"
    with ThreadPoolExecutor(1) as pool, tqdm(total=1, bar_format=shape, leave=False, miniters=0) as bar:
        loading = pool.submit(load_engine)
        while wait([loading], timeout=0.5).not_done:
            bar.update(progress() - bar.n)
        loading.result()


def _module(source: str) -> object:
    if not source.endswith(".py"):
        return importlib.import_module(source)
    spec = importlib.util.spec_from_file_location(f"arena_player_{Path(source).stem}", source)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
