"""One process's figures for Prometheus, and how workers behind one port share theirs."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.metrics_core import Metric
from prometheus_client.parser import text_string_to_metric_families

from app.api.socket.capacity import SocketsLimit
from app.games.model.game import Game
from app.games.service import Games

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
# A worker that has not written for so long is dead.
_STALE_SECONDS = 10


class Metrics:
    def __init__(self, games: Games, sockets: SocketsLimit) -> None:
        self._games = games
        self.registry = registry = CollectorRegistry()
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
        self.loop_delay = histogram("loop_delay", "How late a timer fired")
        self._commits = histogram("commit", "From deciding on a change to a game until its diffs are queued")
        self._started = counter("games_started", "Games that began")
        self._ended = counter("games_ended", "Games that ended", "reason")

    def count_commit(self, before: Game | None, after: Game) -> None:
        self._commits.observe(max(0, self._games.now().time - after.updated_at) / 1000)
        if before is None or before.status != after.status:
            if after.result:
                self._ended.labels(after.result.reason).inc()
            elif after.status == "playing":
                self._started.inc()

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
        """Every worker's own series, so that a counter starts afresh only with a new label."""
        merged: dict[str, Metric] = {}
        for file in self._folder.glob("*.prom"):
            if time.time() - file.stat().st_mtime < _STALE_SECONDS:
                for family in text_string_to_metric_families(file.read_text()):
                    target = merged.setdefault(
                        family.name, Metric(family.name, family.documentation, family.type)
                    )
                    for sample in family.samples:
                        target.add_sample(sample.name, {**sample.labels, "worker": file.stem}, sample.value)
        return merged.values()
