"""Installs a file of pinned requirements and this checkout into .venv, unless they are there already."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def pip_install(*arguments: str) -> subprocess.Popen[bytes]:
    # The pins are complete, so pip need not resolve them. Python compiles the few modules that are ever used.
    options = ("--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile")
    return subprocess.Popen([str(PYTHON), "-m", "pip", "install", *options, *arguments], cwd=ROOT)


def set_up(requirements: str) -> None:
    # The fingerprint includes the checkout's path, because a virtual environment does not survive a move.
    wanted = bytes(ROOT) + (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    fingerprint = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing {requirements} into {VENV} …", flush=True)
    has_pip = PYTHON.exists() and (VENV / "bin" / "pip").exists()
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit("Could not make .venv. On Debian and Ubuntu: sudo apt-get install python3-venv")
    pins = [line for line in (ROOT / requirements).read_text().splitlines() if line[:1].isalpha()]
    # pip uses one core, so several share the work.
    count = min(4, os.cpu_count() or 1)
    installing = [pip_install("--editable", "."), *(pip_install(*pins[at::count]) for at in range(count))]
    statuses = [process.wait() for process in installing]
    if any(statuses):
        sys.exit("Could not install the requirements; pip's message is above.")
    stamp.write_text(fingerprint)


if __name__ == "__main__":
    set_up(sys.argv[1])
