"""Says whether the server is well. The admin's overview puts each state into words, with what to do."""

import shutil
import time
from importlib.metadata import version
from typing import Literal, NotRequired, TypedDict, cast

from sqlalchemy import Column, Connection, func, select

from app.competition.tournaments.tables import tournaments
from app.computer.compiled.cache import has_numba, is_compiled
from app.computer.seat.workers import Workers
from app.games.model.clocks import DAY_MS
from app.games.model.game import Now
from app.games.service import Games
from app.games.storage.tables import games
from app.players.moderation.switches import read_status
from app.players.privacy.tables import erasures
from app.store.store import Store
from app.store.tables import outbox

from .backups import RESERVE_BYTES, Backups, size_of
from .recent_errors import LoggedError, RecentErrors
from .tunnel.state import read_tunnel

_STUCK_AFTER_MS = 5 * 60_000
# A push message is tried for up to a minute, in which its job is taken over several times.
_STUCK_AFTER_RETRIES = 6
_ERRORS_SHOWN = 5
# The first backup of a new server is expected within this time.
_FIRST_BACKUP_MS = 15 * 60_000


class Finding(TypedDict):
    # This is false if the host has something to do.
    ok: bool


class DatabaseHealth(Finding):
    state: Literal["fine", "low_disk", "postgresql"]
    bytes: int
    free_bytes: NotRequired[int]


class BackupHealth(Finding):
    state: Literal["fine", "soon", "off", "overdue", "no_room", "failed", "unknown"]
    at: NotRequired[int]
    count: NotRequired[int]
    folder: NotRequired[str]


class ErrorHealth(Finding):
    state: Literal["none", "some"]
    # This counts the errors of the last 24 hours, up to 100.
    count: int
    latest: list[LoggedError]


class JobHealth(Finding):
    state: Literal["none", "some"]
    stuck: dict[str, int]


class EngineHealth(Finding):
    state: Literal["ready", "compiling", "failed", "missing"]
    readiness: float


class TunnelHealth(Finding):
    state: Literal["off", "up", "down"]
    program: NotRequired[str]
    address: NotRequired[str]
    last_words: NotRequired[str]


class HealthReport(Finding):
    version: str
    uptime_seconds: int
    database: DatabaseHealth
    backup: BackupHealth
    errors: ErrorHealth
    jobs: JobHealth
    engine: EngineHealth
    tunnel: TunnelHealth


class Health:
    """The uptime and the errors are those of the process that answers."""

    def __init__(self, store: Store, games: Games, backups: Backups, workers: Workers) -> None:
        self.recent_errors = RecentErrors()
        self._store, self._games, self._backups, self._workers = store, games, backups, workers
        self._started = time.monotonic()

    async def report(self) -> HealthReport:
        uptime = time.monotonic() - self._started
        findings: dict[str, Finding] = {
            "database": await self._database(),
            "backup": await self._backup(uptime),
            "errors": self._errors(),
            "jobs": await self._jobs(),
            "engine": self._engine(),
            "tunnel": _tunnel(),
        }
        is_well = all(each["ok"] for each in findings.values())
        about = {"ok": is_well, "version": version("gamble-chess"), "uptime_seconds": int(uptime)}
        return cast(HealthReport, about | findings)

    async def _database(self) -> DatabaseHealth:
        if folder := self._backups.folder:
            size, free = size_of(folder), shutil.disk_usage(folder.database.parent).free
            has_room = free >= max(size, RESERVE_BYTES)
            return {
                "ok": has_room,
                "state": "fine" if has_room else "low_disk",
                "bytes": size,
                "free_bytes": free,
            }
        query = select(func.pg_database_size(func.current_database()))
        return {
            "ok": True,
            "state": "postgresql",
            "bytes": await self._store.read(Connection.scalar, query) or 0,
        }

    async def _backup(self, uptime: float) -> BackupHealth:
        backups, at = self._backups, await self._backups.latest_at()
        health: BackupHealth = {"ok": True, "state": "fine"}
        if at is not None:
            health["at"] = at
        if backups.folder:
            health["count"], health["folder"] = len(backups.whole()), str(backups.folder.path)
        if not backups.keep:
            health["state"] = "off"
        elif at is None or self._games.now().time - at > DAY_MS + _FIRST_BACKUP_MS:
            if at is None and not backups.folder:
                health["state"] = "unknown"
            else:
                health["state"] = backups.problem or (
                    "soon" if 1000 * uptime < _FIRST_BACKUP_MS else "overdue"
                )
            health["ok"] = health["state"] == "soon"
        return health

    def _errors(self) -> ErrorHealth:
        since = 1000 * time.time() - DAY_MS
        errors = [each for each in reversed(self.recent_errors.errors.copy()) if each["at"] > since]
        state: Literal["none", "some"] = "some" if errors else "none"
        return {"ok": not errors, "state": state, "count": len(errors), "latest": errors[:_ERRORS_SHOWN]}

    async def _jobs(self) -> JobHealth:
        stuck = await self._store.read(_count_stuck, self._games.now())
        return {"ok": not stuck, "state": "some" if stuck else "none", "stuck": stuck}

    def _engine(self) -> EngineHealth:
        readiness = self._workers.readiness
        if not has_numba():
            return {"ok": True, "state": "missing", "readiness": readiness}
        if readiness < 1:
            return {"ok": True, "state": "compiling", "readiness": readiness}
        return {"ok": is_compiled(), "state": "ready" if is_compiled() else "failed", "readiness": readiness}


def _count_stuck(connection: Connection, now: Now) -> dict[str, int]:
    def overdue(column: Column[int], time: int) -> int:
        return connection.scalar(select(func.count()).where(column < time - _STUCK_AFTER_MS)) or 0

    counts = {
        "follow_ups": connection.scalar(select(func.count()).where(outbox.c.retries >= _STUCK_AFTER_RETRIES))
        or 0,
        "erasures": overdue(erasures.c.due_at, now.time),
        "computer": overdue(games.c.computer_since, now.time),
        "rounds": 0 if "paused" in read_status(connection) else overdue(tournaments.c.due_at, now.play_time),
    }
    return {name: count for name, count in counts.items() if count}


def _tunnel() -> TunnelHealth:
    tunnel = read_tunnel()
    if tunnel is None:
        return {"ok": True, "state": "off"}
    told = {name: text for name in ("program", "address", "last_words") if (text := getattr(tunnel, name))}
    return cast(TunnelHealth, {"ok": tunnel.is_up, "state": "up" if tunnel.is_up else "down", **told})
