"""Loads the engine on demand, and knows without Numba whether its machine code is in the cache."""

import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

if TYPE_CHECKING:
    from .player import Engine

_HERE = Path(__file__).resolve().parent


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _own_folder() -> Path | None:
    """In the user's cache, or else among the temporary files. It holds code, so nobody else may write it."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    for folder in (
        Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "gamble-chess"),
        Path(tempfile.gettempdir(), f"gamble-chess-{user}"),
    ):
        with suppress(OSError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if folder.lstat().st_uid == user and os.access(folder, os.W_OK):
                return folder
    return None


@cache
def cache_folder() -> Path | None:
    """One for each installation and state of its sources: Numba misses a change in a called function."""
    own, numba = _own_folder(), find_spec("numba")
    if not (own and numba and numba.origin):
        return None
    sources = {Path(numba.origin), *_HERE.glob("*.py"), *_HERE.glob("../../rules/model/*.py")}
    sources -= {_HERE / "player.py"}
    changed = sorted((path.name, path.stat().st_mtime_ns) for path in sources)
    folder = own / _digest(_HERE, sys.prefix, sys.version) / _digest(changed)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def is_compiled() -> bool:
    folder = cache_folder()
    return folder is not None and (folder / "complete").exists()


@cache
def engine(*, for_endings: bool = False) -> "Engine":
    """Loading it takes a second, and the first time a minute. One process compiles, and others wait."""
    folder = cache_folder()
    with FileLock(folder / "lock") if folder and not is_compiled() else nullcontext():
        from .network import ENDINGS, WHOLE_GAME
        from .player import Engine

        if folder and not is_compiled():
            (folder / "complete").touch()
            for earlier in set(folder.parent.iterdir()) - {folder}:
                shutil.rmtree(earlier, ignore_errors=True)
    return Engine(ENDINGS if for_endings else WHOLE_GAME)


def load_engine() -> None:
    """For a worker, which could not send the engine back."""
    engine()
    engine(for_endings=True)
