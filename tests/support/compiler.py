"""Stands in for a process that is compiling the engine, so that a test decides how far it has come."""

import shutil

from filelock import FileLock

from app.computer.compiled.cache import cache_folder


class HeldCompiler:
    """Holds the lock of an empty cache. A server that is started with `env` waits for that lock."""

    def __init__(self, cache_home):
        self._compiled = cache_folder()
        self._folder = cache_home / self._compiled.relative_to(self._compiled.parents[2])
        self._folder.mkdir(parents=True)
        self._lock = FileLock(self._folder / "lock")
        self._lock.acquire()
        self.env = {"XDG_CACHE_HOME": str(cache_home), "GAMBLE_CHESS_COMPUTER_PACE": "0"}

    def reach(self, percent):
        for file in self._compiled.glob("progress-*"):
            (self._folder / file.name).write_bytes(bytes(percent))

    def finish(self):
        skipped = shutil.ignore_patterns("lock", "progress-*", "*.tmp.*")
        shutil.copytree(self._compiled, self._folder, ignore=skipped, dirs_exist_ok=True)
        self.reach(100)
        self._lock.release()
