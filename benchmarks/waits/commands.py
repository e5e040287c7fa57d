"""Times the commands, the server's start, the first installation, and the rules as a library."""

import json
import random
import subprocess
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import httpx

from benchmarks.baseline import BASELINE, baseline_module, check_out
from tests.support.postgres import free_port
from tests.support.servers import clean_environment

from .comparing import Comparison, Side, milliseconds

_RULES_STEPS = 20_000


def _until_first_page(command: list[str], folder: Path) -> tuple[float, float]:
    """Returns the milliseconds until the home page has come, and those of them after the health check."""
    port, start = free_port(), time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen(
            [*command, f"--port={port}"], cwd=folder, env=clean_environment(), **quiet
        ) as server,  # type: ignore[call-overload]
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60, verify=False) as http,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.ConnectError):
                    http.get("/healthz")
                    break
                time.sleep(0.01)
            page = milliseconds(lambda: http.get("/").raise_for_status())
            return 1000 * (time.perf_counter() - start), page
        finally:
            server.terminate()


def _start(side: Side, url: str = "") -> tuple[float, float]:
    url = url or side.servers.new_database("sqlite")
    return _until_first_page(side.servers.serve_command(url), side.servers.folder_of(side.name))


def _play_at_random(side: Side) -> None:
    rules, rng = (
        baseline_module("rules") if side.name == BASELINE else import_module("app.rules"),
        random.Random(1),
    )
    state = rules.new_game()
    for _ in range(_RULES_STEPS):
        state = rules.apply(state, rng.choice(rules.chance_outcomes(state) or state.legal))
        state = state if state.winner is None else rules.new_game()


def commands(it: Comparison) -> None:
    def on_saved_games(side: Side, *words: str) -> bytes:
        return side.command(
            *(word.format(game=side.club.long_games[0]) for word in words), f"--database-url={side.url}"
        )

    it.measure("start to the first page", lambda side: _start(side, side.url)[0])
    it.measure("the same with a new database", lambda side: _start(side)[0])
    it.measure("of that, the first `GET /`", lambda side: _start(side, side.url)[1])
    for line in ("--help", "serve --help", "arena 1 2 --games 4 --processes 1"):
        it.time(f"`{line}`", lambda side: side.command(*line.split()))  # noqa: B023
    for line in ("list", "list fox --sort longest", "show {last_game}", "show {game}", "prune --dry-run"):
        words = line.replace("{last_game}", it.sides[0].club.last_game).split()
        it.time(f"`{line}`", lambda side: on_saved_games(side, *words))  # noqa: B023
    it.time("`export`", lambda side: on_saved_games(side, "export"), 2)
    it.time("`export --format csv`", lambda side: on_saved_games(side, "export", "--format=csv"), 2)
    it.time(
        "`backup`", lambda side: on_saved_games(side, "backup", f"{side.servers.new_folder()}/copy.db"), 1
    )
    record = on_saved_games(it.sides[1], "export", "{game}")
    it.time("`verify` of the long game", lambda side: side.command("verify", "-", input=record))
    request = json.dumps({"actions": json.loads(record)["actions"]}).encode()
    it.time("`referee` on the long game", lambda side: side.command("referee", input=request))
    it.time(f"{_RULES_STEPS:,} random steps in `app.rules`", _play_at_random)


def _install(side: Side) -> float:
    folder = check_out(BASELINE if side.name == BASELINE else "HEAD", side.servers.new_folder(), whole=True)
    waited = _until_first_page([str(folder / "scripts/run")], folder)[0]
    print(f"({side.name}: {subprocess.check_output(['du', '-sm', folder / '.venv']).split()[0].decode()} MB)")
    return waited


def installation(it: Comparison) -> None:
    it.measure("the first `scripts/run` of the last commit, until it serves", _install, 2)
