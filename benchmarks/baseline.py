"""Provides the release that later commits are compared with, and its computer's levels as arena players."""

import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType

from filelock import FileLock

from app.rules import Observation

BASELINE = "f947207"
_ROOT = Path(__file__).resolve().parents[1]
# The copy stays in place between runs, so that its engine is compiled only once.
FOLDER = Path(sys.prefix, "baseline")
PACKAGE = f"app_{BASELINE}"


def check_out(commit: str, folder: Path, *, whole: bool = False) -> Path:
    """Puts what that commit needs to serve into the folder, or else the `whole` of it."""
    archive = ["git", "archive", commit, *(() if whole else ("app", "migrations"))]
    files = subprocess.run(archive, cwd=_ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x"], cwd=folder, check=True, input=files)
    return folder


@cache
def baseline_module(name: str) -> ModuleType:
    """Imports a module of the baseline's `app`, which is renamed so that both can run in one process."""
    FOLDER.mkdir(exist_ok=True)
    with FileLock(FOLDER / "lock"):
        if not (FOLDER / PACKAGE).exists():
            app = check_out(BASELINE, FOLDER) / "app"
            for source in app.rglob("*.py"):
                source.write_bytes(
                    re.sub(rb'(?<=from )app\b|(?<=")app(?=\.)', PACKAGE.encode(), source.read_bytes())
                )
            app.rename(FOLDER / PACKAGE)
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    return import_module(f"{PACKAGE}.{name}")


class _Level:
    level: int

    def __init__(self, random: Random) -> None:
        self._choose, self._random = baseline_module("computer").choose, random
        if self.level == 4:
            baseline_module("computer.compiled.loading").load_engine()

    def choose(self, observation: Observation) -> str:
        action: str = self._choose(observation, self.level, self._random)
        return action


class Level1(_Level):
    level = 1


class Level2(_Level):
    level = 2


class Level3(_Level):
    level = 3


class Level4(_Level):
    level = 4
