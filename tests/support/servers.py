"""Runs a real server process on a free port."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.forking import ForkedProcess
from tests.support.matches import Match

ROOT = Path(__file__).parents[2]
STAGED = (sys.executable, "-m", "tests.support.staged")
UNSTAGED = (sys.executable, "-m", "app")


def wait_until(condition, seconds=120):
    """Returns the condition's first true value. It asks ever more rarely, to leave the CPU to the server."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"not so after {seconds} s"
        time.sleep(min(0.02 + waited / 10, 0.1))
    return value


def reserve_port(port):
    """While this socket is open, Linux gives the port only to a server that asks for it by number."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    with suppress(OSError):
        if sys.platform == "linux":
            holder.bind(("127.0.0.1", port))
    return holder


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("GAMBLE_CHESS_")}


class Server:
    def __init__(self, folder, *flags, database_url=None, env=None, command=STAGED, cwd=ROOT, wait=True):
        self.database_url = database_url or f"sqlite:///{folder}/games.db"
        self.folder = folder
        self.port, self._port_holder = 0, None
        self._command = command
        self._arguments = ["serve", "--database-url", self.database_url, *flags]
        self._cwd = cwd
        self._log = Path(folder) / f"server-{id(self)}.log"
        time_file = Path(folder) / "time-offset"
        if not time_file.exists():
            time_file.write_text("0")
        defaults = {"STAGED_TIME_FILE": str(time_file), "GAMBLE_CHESS_RATE_LIMITS": "off"}
        self._env = clean_environment() | defaults | (env or {})
        self.start(wait=wait)

    def start(self, *, wait=True):
        """Starts the server. After `stop` or `kill` it gets the same port and database again."""
        with self._log.open("a") as log:
            self._log_start = log.tell()
            self.process = self._launch(log, {"GAMBLE_CHESS_PORT": str(self.port)} | self._env)
        if wait:
            self.wait_until_ready()

    def _launch(self, log, env):
        # macOS's system libraries are not safe to use after a fork.
        if self._command is STAGED and sys.platform == "linux":
            return ForkedProcess(self._arguments, cwd=self._cwd, env=env, log=self._log)
        command = [*self._command, *self._arguments]
        return subprocess.Popen(
            command, cwd=self._cwd, env=env, stdout=log, stderr=log, start_new_session=True
        )

    def wait_until_ready(self):
        def announced_port():
            assert self.process.poll() is None, self.log
            return re.search(rb"http://127\.0\.0\.1:(\d+)", self._log.read_bytes()[self._log_start :])

        self.port = int(wait_until(announced_port, 600)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        # The client drops an idle connection before the server does, so that none closes under a request.
        limits = httpx.Limits(keepalive_expiry=2)
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, limits=limits, verify=False)
        try:
            self.http.get("/healthz").raise_for_status()
        except httpx.HTTPError as error:
            raise AssertionError(self.log) from error

    @property
    def log(self):
        return self._log.read_text()

    def stop(self):
        """Stops the server with SIGTERM, and waits for its end."""
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        """Ends the server and its workers with SIGKILL."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._port_holder = self._port_holder or reserve_port(self.port)

    def restart(self):
        self.kill()
        self.start()

    def match(self, position=None, *, chance="", turn_number=None, **settings):
        """Starts a game of Fox (White) against Owl, whose first rolls and draws are those in `chance`."""
        match = Match.start(self, **settings)
        if position:
            match.arrange(position, turn_number)
        if chance:
            match.script(chance)
        return match

    def advance(self, seconds):
        """Lets time pass while the server is up."""
        self._pass_time(seconds, played=True)

    def sleep(self, seconds):
        """Lets time pass while the server is suspended, as under a closed laptop lid."""
        self._pass_time(seconds, played=False)

    def sweep(self):
        """Ends or deletes now whatever has outlived its lifetime."""
        self.http.post("/api/staged/sweep").raise_for_status()

    def do_chores(self):
        """Makes a backup now if one is due, and counts the games that have ended."""
        self.http.post("/api/staged/chores").raise_for_status()

    def _pass_time(self, seconds, played):
        params = {"milliseconds": int(seconds * 1000), "played": played}
        self.http.post("/api/staged/time", params=params).raise_for_status()
