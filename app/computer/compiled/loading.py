"""Loads the engine on demand, and knows without Numba whether its machine code is in the cache."""

import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

if TYPE_CHECKING:
    from .player import Engine

_HERE = Path(__file__).resolve().parent
# These variables make Numba compile for another CPU than the one that it finds.
_CPU_VARIABLES = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")
_NUMBA_SETTINGS = Path(".numba_config.yaml")


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _own_folder() -> Path | None:
    """Finds a folder in the user's cache or the temporary files. It holds code, so the user must own it."""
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
    """Returns a folder per installation and state of the sources, as Numba misses changes in callees."""
    own, numba = _own_folder(), find_spec("numba")
    if not (own and numba and numba.origin):
        return None
    sources = {Path(numba.origin), *_HERE.glob("*.py"), *_HERE.glob("../../rules/model/*.py")}
    sources -= {_HERE / "player.py"}
    changed = sorted((path.name, path.stat().st_mtime_ns, path.read_bytes()) for path in sources)
    folder = own / _digest(_HERE, sys.prefix, sys.version) / _digest(changed, version("numba"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _marker_name() -> str:
    """Numba keeps the code for each CPU apart within one folder, so each CPU has a marker of its own."""
    cpu: list[object] = [os.environ.get(name) for name in _CPU_VARIABLES]
    with suppress(OSError):
        cpu.append(_NUMBA_SETTINGS.read_bytes())
    # LLVM cannot name the features of every CPU, and a broken llvmlite is reported when the engine loads.
    with suppress(ImportError, OSError, RuntimeError):
        from llvmlite import binding

        cpu += binding.get_process_triple(), binding.get_host_cpu_name()
        cpu.append(binding.get_host_cpu_features().flatten())
    return f"complete-{_digest(cpu)}"


def is_compiled() -> bool:
    folder = cache_folder()
    return folder is not None and (folder / _marker_name()).exists()


@cache
def engine(*, for_endings: bool = False) -> "Engine":
    """Loads the engine in a second, or in a minute if it must be compiled. Only one process compiles."""
    folder = cache_folder()
    with FileLock(folder / "lock") if folder and not is_compiled() else nullcontext():
        from .network import ENDINGS, WHOLE_GAME
        from .player import Engine

        if folder and not is_compiled():
            (folder / _marker_name()).touch()
            for earlier in set(folder.parent.iterdir()) - {folder}:
                shutil.rmtree(earlier, ignore_errors=True)
    return Engine(ENDINGS if for_endings else WHOLE_GAME)


def load_engine() -> None:
    """Loads both engines and returns nothing, because a worker could not send an engine back."""
    engine()
    engine(for_endings=True)
