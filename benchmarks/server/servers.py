"""Starts the servers that are measured, and reads their use of CPU and memory."""

import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import psutil

from benchmarks.baseline import BASELINE, check_out
from tests.support.postgres import Postgres, free_port
from tests.support.servers import ROOT, clean_environment

from .boardgame_table import BoardgameTable
from .tables import GambleTable, Table
from .wire import HOST

# The server with the baseline's name runs that commit on SQLite.
NAMES = (
    "sqlite",
    BASELINE,
    "postgres",
    "2-on-postgres",
    "bgio-memory",
    "bgio-flatfile",
    "bgio-postgres",
)
_PEER = Path(__file__).parents[1] / "boardgame_io"


@cache
def _compile_engine(folder: Path) -> None:
    """Compiles level 4 ahead of time, since a new server would do so while its CPU is measured."""
    load = "from app.computer.compiled.loading import load_engine; load_engine()"
    subprocess.run([sys.executable, "-c", load], cwd=folder, env=clean_environment(), check=True)


def cpu_seconds(root: psutil.Process) -> float:
    """Returns the CPU time of a process and its children, ended ones included."""
    times = root.cpu_times()
    total = times.children_user + times.children_system
    for process in (root, *root.children(recursive=True)):
        with suppress(OSError):
            # Linux's clock for another process's CPU time counts nanoseconds, where /proc counts 10 ms.
            total += time.clock_gettime(~process.pid << 3 | 2)
    return total


@dataclass
class Server:
    name: str
    port: int
    process: psutil.Process
    database: psutil.Process | None
    new_table: Callable[[int, random.Random], Table]

    def cpu(self) -> tuple[float, float]:
        """Returns the CPU seconds of the server and of its database."""
        return cpu_seconds(self.process), cpu_seconds(self.database) if self.database else 0.0

    def memory(self) -> int:
        return self.process.memory_info().rss


class Servers(ExitStack):
    """Owns a temporary folder and, once one is needed, the PostgreSQL that all servers share."""

    def new_folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="gamble-chess-benchmark-")))

    @cached_property
    def postgres(self) -> Postgres:
        cluster = Postgres()
        self.callback(cluster.remove)
        return cluster

    @cached_property
    def baseline(self) -> Path:
        return check_out(BASELINE, self.new_folder())

    @property
    def postmaster(self) -> psutil.Process:
        return psutil.Process(int((self.postgres.folder / "data/postmaster.pid").read_text().split()[0]))

    def new_database(self, name: str) -> str:
        on_postgres = name.endswith("postgres")
        return str(self.postgres.new_database()) if on_postgres else f"sqlite:///{self.new_folder()}/games.db"

    def folder_of(self, name: str) -> Path:
        return self.baseline if name == BASELINE else ROOT

    def serve_command(self, database_url: str) -> list[str]:
        return [sys.executable, "-m", "app", "serve", f"--database-url={database_url}"]

    @contextmanager
    def start(
        self, name: str, *flags: str, database_url: str = "", env: dict[str, str] | None = None
    ) -> Iterator[Server]:
        port = free_port()
        settings = {"GAMBLE_CHESS_RATE_LIMITS": "off", "NODE_ENV": "production", **(env or {})}
        command = [*self._command(name, port, database_url), *flags]
        folder = self.folder_of(name)
        _compile_engine(folder)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=clean_environment() | settings,
            stdout=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            _wait_for(process, port)
            database = self.postmaster if name.endswith("postgres") else None
            table = BoardgameTable if name.startswith("bgio") else GambleTable
            yield Server(name, port, psutil.Process(process.pid), database, table)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _command(self, name: str, port: int, database_url: str) -> list[str]:
        if name.startswith("bgio"):
            if not (_PEER / "node_modules").is_dir():
                subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=_PEER, check=True, stdout=sys.stderr)
            store = name.removeprefix("bgio-")
            place = self.new_database(name) if store == "postgres" else str(self.new_folder())
            return ["node", str(_PEER / "server.cjs"), str(port), store, place]
        serve = [*self.serve_command(database_url or self.new_database(name)), f"--port={port}"]
        return [*serve, "--workers=2"] if name == "2-on-postgres" else serve


def _wait_for(process: subprocess.Popen[bytes], port: int) -> None:
    """Waits until the server answers a request, with whatever status."""
    while process.poll() is None:
        with suppress(OSError), socket.create_connection((HOST, port)) as connection:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            if connection.recv(4096):
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} ended with status {process.returncode}")
