"""Installs a file of pinned requirements and this checkout into .venv, unless they are there already."""

import hashlib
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
    installing = [pip_install("--requirement", requirements), pip_install("--editable", ".")]
    if [process.wait() for process in installing] != [0, 0]:
        sys.exit("Could not install the requirements; pip's message is above.")
    stamp.write_text(fingerprint)


if __name__ == "__main__":
    set_up(sys.argv[1])
