"""Sets up today's commit and the baseline on the same data, and lets them take turns."""

import re
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from benchmarks.baseline import BASELINE
from benchmarks.server.plan import heading, row
from benchmarks.server.servers import Servers
from tests.support.servers import clean_environment

from .data import Club, club_of

_FIRST_CHORES_SECONDS = 11


class Missing(Exception):
    """The baseline does not have this feature."""


@dataclass
class Side:
    """`name` is that of a server of `benchmarks.server`."""

    servers: Servers
    name: str
    club: Club
    database: Path
    http: httpx.Client = field(init=False)
    port: int = 0
    admin_token: str = ""
    _cpu: Callable[[], float] = float

    @classmethod
    def of(cls, servers: Servers, name: str, size: str) -> "Side":
        side = cls(servers, name, *club_of(servers, size))
        # This upgrades the database, which no figure should include.
        side.command("list", f"--database-url={side.url}")
        return side

    @property
    def url(self) -> str:
        return f"sqlite:///{self.database}"

    def command(self, *words: str, **options: Any) -> bytes:
        options |= {"cwd": self.servers.folder_of(self.name), "env": clean_environment()}
        done = subprocess.run([sys.executable, "-m", "app", *words], capture_output=True, **options)
        if done.returncode:
            self.fail(done.stderr.decode())
        return bytes(done.stdout)

    @contextmanager
    def serving(self) -> Iterator[None]:
        password = secrets.token_hex()
        settings = {"GAMBLE_CHESS_ADMIN_PASSWORD": password, "GAMBLE_CHESS_KEEP_BACKUPS": "0"}
        with (
            self.servers.start(self.name, database_url=self.url, env=settings) as server,
            httpx.Client(
                base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=300
            ) as self.http,
        ):
            self.port, self._cpu = server.port, lambda: sum(server.cpu())
            (self.admin_token,) = self.http.post("/admin/login", data={"password": password}).cookies.values()
            yield

    def settle(self) -> None:
        """Waits until the server has done the work that follows an upgrade, such as counting the games."""
        time.sleep(_FIRST_CHORES_SECONDS)
        before = 0.0
        while (used := self._cpu()) - before > 0.05:
            before = used
            time.sleep(1)

    def path(self, pattern: str) -> str:
        """Fills in the club's ids. `{long}` is a game that nobody has asked for yet."""
        club = self.club
        long_game = club.long_games.pop() if "{long}" in pattern else ""
        return pattern.format(long=long_game, game=club.long_games[0], **club._asdict())

    def ask(self, method: str, pattern: str, **options: Any) -> httpx.Response:
        headers = {} if pattern.startswith("/admin") else {"Authorization": f"Player {self.club.key}"}
        answer = self.http.request(method, self.path(pattern), headers=headers, **options)
        if answer.is_error:
            self.fail(f"{pattern}: {answer.text[:200]}")
        return answer

    def fail(self, cause: str) -> None:
        raise (Missing if self.name == BASELINE else RuntimeError)(cause)


class Comparison(NamedTuple):
    sides: list[Side]
    rounds: int
    # Only the rows whose name matches this expression are measured.
    only: str

    def begin(self, title: str) -> None:
        heading(title, "what", f"{BASELINE}, ms", "now, ms", "ratio", "now, slowest")

    def time(self, name: str, call: Callable[[Side], object], rounds: int | None = None) -> None:
        self.measure(name, lambda side: milliseconds(lambda: call(side)), rounds)

    def measure(self, name: str, figure: Callable[[Side], float], rounds: int | None = None) -> None:
        """Prints the medians of both sides."""
        if not re.search(self.only, name):
            return
        figures: list[list[float]] = [[], []]
        for _ in range(min(rounds or self.rounds, self.rounds)):
            for side, own in zip(self.sides, figures, strict=True):
                try:
                    own.append(figure(side))
                except Missing:
                    continue
        old, new = (statistics.median(own) if own else None for own in figures)
        row(name, old or "", new, new / old if old and new else "", max(figures[1]))


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)
