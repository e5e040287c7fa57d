"""Loads the engine on demand, as machine code or as plain Python."""

import shutil
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING

from filelock import FileLock

from .cache import cache_folder, has_numba, is_compiled, note_progress

if TYPE_CHECKING:
    from .engine import Engine


@cache
def _plain_engine(for_endings: bool) -> "Engine":
    from .engine import Engine
    from .network import ENDINGS, WHOLE_GAME

    return Engine(ENDINGS if for_endings else WHOLE_GAME, is_compiled=False)


@cache
def _compiled_engine(for_endings: bool) -> "Engine":
    from .compiler import reporting
    from .engine import Engine
    from .network import ENDINGS, WHOLE_GAME

    model, folder = ENDINGS if for_endings else WHOLE_GAME, cache_folder()
    # Only one process compiles. The others wait, and then find the code in the cache.
    with FileLock(folder / "lock") if folder and not is_compiled() else nullcontext():
        if is_compiled() or not folder:
            return Engine(model, is_compiled=True)
        with reporting(lambda share: note_progress(min(share, 0.99))):
            engine = Engine(model, is_compiled=True)
        note_progress(1)
        for earlier in set(folder.parent.iterdir()) - {folder}:
            shutil.rmtree(earlier, ignore_errors=True)
        return engine


def engine(*, for_endings: bool = False) -> "Engine":
    """Returns the compiled engine wherever there is Numba. The first call may have to compile it."""
    return (_compiled_engine if has_numba() else _plain_engine)(for_endings)


def engine_at_hand(*, for_endings: bool = False) -> "Engine":
    """Returns the plain engine until the other has been compiled, and so never waits for the compiler."""
    return (_compiled_engine if is_compiled() else _plain_engine)(for_endings)


def load_engine() -> None:
    """Loads both networks and returns nothing, because a worker could not send an engine back."""
    engine()
    engine(for_endings=True)
