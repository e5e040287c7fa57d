"""Checks that the pins have wheels on every promised platform, and that the lowest allowed versions work.

What the package index cannot supply is reported as not checked, and is no failure.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from scripts.environment import ROOT

PLATFORMS = ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# http-ece is published as source only, and needs no compiler.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "http-ece")
TEST_TOOLS = ("pytest", "pytest-timeout", "hypothesis", "psutil")
# Together these tests use every dependency.
TESTS = (
    "tests/api/routes/test_playing.py",
    "tests/players/push",
    "tests/api/pages/test_pages.py",
    "tests/api/test_monitoring.py",
    "tests/api/test_connections.py",
    "tests/api/test_limits.py",
    "tests/commands/test_command_line.py",
    "tests/store",
)
PASSED, FAILED, NOT_CHECKED = "passed", "FAILED", "not checked"
_ABSENT = re.compile(r"there is no version of|was not found in the|Failed to (download|fetch)|Request failed")


def install(what: str, *arguments: str | Path) -> str:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if not done.returncode:
        return PASSED
    outcome = NOT_CHECKED if _ABSENT.search(" ".join(done.stderr.split())) else FAILED
    print(f"{outcome}: {what}\n{done.stderr}", flush=True)
    return outcome


def check_wheels(folder: Path) -> list[str]:
    return [
        install(
            f"wheels for Python {python} on {platform}",
            *("--dry-run", "--target", folder / "empty", "--requirement", "requirements.txt", *WHEELS_ONLY),
            *("--python", sys.executable, "--python-platform", platform, "--python-version", python),
        )
        for platform, python in itertools.product(PLATFORMS, PYTHONS)
    ]


def check_lowest(folder: Path) -> list[str]:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    python = folder / "venv/bin/python"
    for what, arguments in {
        "the lowest versions": ("--resolution", "lowest-direct", *WHEELS_ONLY, "-r", "pyproject.toml"),
        "the project": ("--no-deps", "--editable", "."),
        "the test tools": ("--constraint", "requirements-dev.txt", *TEST_TOOLS),
    }.items():
        if (outcome := install(what, "--python", python, *arguments)) != PASSED:
            return [outcome]
    untried = _untried_bounds(next(folder.glob("venv/lib/*/site-packages")))
    for bound in untried:
        print(f"{NOT_CHECKED}: {bound}; the index lacks it, or another package needs more", flush=True)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [str(python), "-m", "pytest", "-q", *TESTS]
    tested = subprocess.run(command, cwd=ROOT, env=environment)
    return [FAILED if tested.returncode else PASSED, *(NOT_CHECKED for _ in untried)]


def _untried_bounds(packages: Path) -> list[str]:
    installed = {canonicalize_name(each.name): each.version for each in distributions(path=[str(packages)])}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return [
        f"{wanted.name} {bound.version} (took {version})"
        for wanted in map(Requirement, project["dependencies"])
        if (version := installed.get(canonicalize_name(wanted.name)))
        for bound in wanted.specifier
        if bound.operator == ">=" and Version(bound.version) != Version(version)
    ]


def main() -> int:
    checks = {"wheels": check_wheels, "lowest": check_lowest}
    parser = argparse.ArgumentParser(prog="python -m scripts.dependencies", description=__doc__)
    parser.add_argument("only", nargs="?", choices=checks)
    only = parser.parse_args().only
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="gamble-chess-") as folder:
        for name in [only] if only else checks:
            outcomes.update(checks[name](Path(folder)))
    print("Dependencies:", ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    return 0 if outcomes[PASSED] and not outcomes[FAILED] else 1


if __name__ == "__main__":
    sys.exit(main())
