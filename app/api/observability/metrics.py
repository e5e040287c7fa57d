"""Collects a process's figures for Prometheus, and shares them among the workers behind one port."""

import asyncio
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.metrics_core import Metric
from prometheus_client.parser import text_string_to_metric_families

from app.api.socket.capacity import SocketsLimit
from app.games.model.lifecycle import GameChanged, GameEnded, GameStarted
from app.games.service import Games

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
# A worker that has not written for so long is dead.
_STALE_SECONDS = 10


class Metrics:
    def __init__(self, games: Games, sockets: SocketsLimit, worker_folder: str | None) -> None:
        self._games = games
        registry = CollectorRegistry()
        self._files = WorkerFiles(Path(worker_folder), registry) if worker_folder else None
        self._scraped = self._files or registry
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"gamble_chess_{name}", meaning, registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"gamble_chess_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(f"gamble_chess_{name}_seconds", meaning, buckets=_SECONDS, registry=registry)

        gauge("sockets", "Open WebSockets").set_function(lambda: sockets.open_sockets)
        gauge("games_in_memory", "Games in use").set_function(lambda: len(games.in_memory))
        gauge("outage_seconds", "All time in which nobody could play").set_function(self._outage_seconds)
        self.requests = counter("http_requests", "Answered HTTP requests", "route", "status")
        self._loop_delay = histogram("loop_delay", "How late a timer fired")
        self._commits = histogram("commit", "From deciding on a change to a game until its diffs are queued")
        self._started = counter("games_started", "Games that began")
        self._ended = counter("games_ended", "Games that ended", "reason")

    def scrape(self) -> tuple[bytes, str]:
        """Returns the figures of all workers, and their media type."""
        return generate_latest(self._scraped), CONTENT_TYPE_PLAIN_0_0_4

    def count_commit(self, event: GameChanged) -> None:
        self._commits.observe(max(0, self._games.now().time - event.game.updated_at) / 1000)

    def count_start(self, _: GameStarted) -> None:
        self._started.inc()

    def count_end(self, event: GameEnded) -> None:
        assert event.game.result
        self._ended.labels(event.game.result.reason).inc()

    async def sample(self) -> None:
        """Shares this worker's figures with the others, and measures how late a timer of one second fires."""
        if self._files:
            await asyncio.to_thread(self._files.write)
        due = time.monotonic() + 1
        await asyncio.sleep(1)
        self._loop_delay.observe(max(0, time.monotonic() - due))

    def _outage_seconds(self) -> float:
        now = self._games.now()
        return (now.time - now.play_time) / 1000


class WorkerFiles:
    """A scrape reaches any one worker, so each keeps its figures in a file for the others."""

    def __init__(self, folder: Path, own: CollectorRegistry) -> None:
        self._folder = folder
        self._own = own

    def write(self) -> None:
        draft = self._folder / f"{os.getpid()}.draft"
        with suppress(OSError):
            draft.write_bytes(generate_latest(self._own))
            draft.replace(draft.with_suffix(".prom"))

    def collect(self) -> Iterable[Metric]:
        """Returns each worker's series under its own label, so that no counter ever seems to fall."""
        merged: dict[str, Metric] = {}
        for file in self._folder.glob("*.prom"):
            if time.time() - file.stat().st_mtime < _STALE_SECONDS:
                for family in text_string_to_metric_families(file.read_text()):
                    empty = Metric(family.name, family.documentation, family.type)
                    target = merged.setdefault(family.name, empty)
                    for sample in family.samples:
                        target.add_sample(sample.name, {**sample.labels, "worker": file.stem}, sample.value)
        return merged.values()
