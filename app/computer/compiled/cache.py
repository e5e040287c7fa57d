"""Knows without Numba where the engine's machine code is kept, and how much of it has been compiled."""

import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

_HERE = Path(__file__).resolve().parent
# An image that compiles the engine when it is built leaves its cache here.
_PREBUILT = Path(sys.prefix, "share", "gamble-chess")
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
    own = _own_folder()
    if not (own and has_numba()):
        return None
    sources = sorted([*_HERE.glob("*.py"), *_HERE.glob("../../rules/model/*.py")])
    state = _digest([path.read_bytes() for path in sources], version("numba"))
    name = Path(_digest(_HERE, sys.prefix, sys.version), state)
    if (_PREBUILT / name).exists():
        # Numba reads only from a folder in which it can also write.
        with FileLock(own / "lock"):
            if not (own / name).exists():
                shutil.copytree(_PREBUILT / name, own / name)
    (own / name).mkdir(parents=True, exist_ok=True)
    return own / name


@cache
def _cpu() -> str:
    """Numba keeps the code for each CPU apart within one folder, so each CPU has a progress of its own."""
    cpu: list[object] = [os.environ.get(name) for name in _CPU_VARIABLES]
    with suppress(OSError):
        cpu.append(_NUMBA_SETTINGS.read_bytes())
    # LLVM cannot name the features of every CPU, and a broken llvmlite is reported when the engine loads.
    with suppress(ImportError, OSError, RuntimeError):
        from llvmlite import binding

        cpu += binding.get_process_triple(), binding.get_host_cpu_name()
        cpu.append(binding.get_host_cpu_features().flatten())
    return _digest(cpu)


def note_progress(share: float) -> None:
    """Tells all processes how much has been compiled. The file's length is the percentage."""
    if folder := cache_folder():
        with (folder / f"progress-{_cpu()}").open("ab") as file:
            file.truncate(int(100 * share))


def progress() -> float:
    folder = cache_folder()
    file = folder and folder / f"progress-{_cpu()}"
    return file.stat().st_size / 100 if file and file.exists() else 0.0


def is_compiled() -> bool:
    return progress() == 1
