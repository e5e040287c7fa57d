"""Builds the Dockerfile without Docker, and plays a game against the image.

It needs root, and Debian's buildah and mmdebstrap. Debian's own Python stands in for the base image, and the
wheels come from a mounted folder, so no registry of images is asked.
"""

import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx
import psutil

from scripts.environment import ROOT
from scripts.programs import BUILDAH, provide

BASE, IMAGE, USER = "docker.io/library/python:3.11-slim", "localhost/gamble-chess", 10001
_PACKAGES = "python3,python3-pip,python3-venv,python-is-python3,passwd,libstdc++6"
_PIP_SETTINGS = r"printf '[global]\nno-index = true\nfind-links = /wheels\n' > $1/etc/pip.conf"


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def build(buildah: list[str], folder: Path) -> None:
    wheels, base = folder / "wheels", folder / "base.tar"
    wanted = ("--wheel-dir", wheels, "--requirement", "requirements.txt", "hatchling")
    # Without this option, an older pip can build http-ece only where the `wheel` package is installed.
    output_of(sys.executable, "-m", "pip", "wheel", "--use-pep517", *wanted)
    options = ("--variant=essential", f"--include={_PACKAGES}", f"--customize-hook={_PIP_SETTINGS}")
    output_of("mmdebstrap", *options, "bookworm", base)
    container = output_of(*buildah, "from", "scratch")
    output_of(*buildah, "add", container, base, "/")
    output_of(*buildah, "config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", container)
    output_of(*buildah, "commit", "--rm", container, BASE)
    options = ("--pull-never", "--format=docker", f"--volume={wheels}:/wheels:ro")
    output_of(*buildah, "build", *options, "--tag", IMAGE, ".")


def play_a_game(client: httpx.Client) -> dict[str, Any]:
    """Plays at random against level 4, which needs the compiled engine, and returns the game's record."""
    made = client.post("/api/games", json={"computer": 4, "color": "white"}).raise_for_status().json()
    client.headers["Authorization"], path = f"Bearer {made['token']}", f"/api/games/{made['id']}"
    choose = random.Random(1).choice
    while (view := client.get(path).raise_for_status().json())["status"] != "over":
        if "legal" in view:
            body = {"id": str(view["version"]), "version": view["version"], "action": choose(view["legal"])}
            client.post(f"{path}/actions", json=body).raise_for_status()
    record: dict[str, Any] = client.get(f"{path}/record").raise_for_status().json()
    return record


def try_out(buildah: list[str]) -> str:
    """Starts the image by its own entry point and as its own user, checks it, and returns what was seen."""
    config = json.loads(output_of(*buildah, "inspect", "--type=image", IMAGE))["Docker"]["config"]
    container = output_of(*buildah, "from", "--pull-never", IMAGE)
    settings = ("HOST=127.0.0.1", "PORT=0", "COMPUTER_PACE=0", "LOG_LEVEL=warning", "RATE_LIMITS=off")
    command = [*buildah, "run", *(f"--env=GAMBLE_CHESS_{each}" for each in settings), container]
    with subprocess.Popen(
        [*command, *config["Entrypoint"], *config["Cmd"]], stdout=subprocess.PIPE, text=True
    ) as run:
        assert run.stdout
        found = re.search(r"http://127\.0\.0\.1:(\d+)", run.stdout.readline())
        assert found, "the server in the image did not start"
        children = psutil.Process(run.pid).children(recursive=True)
        server = next(each for each in children if each.name() == "gamble-chess")
        try:
            with httpx.Client(base_url=found[0], timeout=60, trust_env=False) as client:
                client.get("/").raise_for_status()
                assert client.get("/api/computer").json()["readiness"] == 1, "the engine was not compiled"
                record = play_a_game(client)
            assert server.uids().real == USER, "the server runs as another user"
            check = config["Healthcheck"]["Test"][1:]
            output_of(*buildah, "run", f"--env=GAMBLE_CHESS_PORT={found[1]}", container, *check)
        finally:
            server.send_signal(signal.SIGTERM)
    megabytes = output_of(*command, "du", "-sm", "/opt/gamble-chess").split()[0]
    return (
        f"A game of {len(record['actions'])} actions was played as user {USER}. The app takes {megabytes} MB."
    )


def main() -> None:
    if os.geteuid() or not provide(BUILDAH):
        sys.exit(f"This needs root, and: {BUILDAH.install_command}")
    os.environ["BUILDAH_ISOLATION"] = "chroot"
    # A game that hangs must fail the check, and not keep it waiting.
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The check of the image took too long."))
    signal.alarm(20 * 60)
    with tempfile.TemporaryDirectory(prefix="gamble-chess-") as folder:
        # The image's user must be able to reach the container's files.
        os.chmod(folder, 0o755)
        buildah = ["buildah", "--storage-driver=vfs", f"--root={folder}/images", f"--runroot={folder}/run"]
        build(buildah, Path(folder))
        print(f"Image: {try_out(buildah)}")


if __name__ == "__main__":
    main()
