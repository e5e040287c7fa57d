"""Runs the checks and subscribers of `app/wiring.py`. They are a feature's only two ways into a change."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from types import UnionType
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection

from app.games.model.lifecycle import GameDeleted, GameEvent
from app.store.outbox import Job

logger = logging.getLogger(__name__)


class Check(NamedTuple):
    """Runs in the transaction of a change, after its rows are written, and refuses it by raising Refusal."""

    events: type | UnionType
    run: Callable[[Connection, Any], object]


class InTransaction(NamedTuple):
    """A durable handler that writes a feature's own rows together with the change.

    It is called once with all events of a transaction. Every game waits meanwhile, so it must be quick.
    """

    write: Callable[[Connection, list[Any]], object]


class ThroughOutbox(NamedTuple):
    """A durable handler whose job is stored with the change, and run after the commit until it succeeds."""

    # The name and the payloads are stored with the jobs, so a later release must still understand them.
    name: str
    # This returns the job's payload, or None if the event needs no job. A change gets one job at most.
    payload_of: Callable[[Any], str | None]
    handle: Callable[[Job], Awaitable[None]]


class Subscriber(NamedTuple):
    """Hears events. A plain function is not durable: a crash after the commit loses its call."""

    events: type | UnionType
    handler: Callable[[Any], object] | InTransaction | ThroughOutbox


class Hooks:
    def __init__(self) -> None:
        self.job_handlers: dict[str, Callable[[Job], Awaitable[None]]] = {}
        self._checks: dict[type, list[Callable[[Connection, Any], object]]] = defaultdict(list)
        self._writers: list[tuple[tuple[Any, ...], InTransaction]] = []
        self._queued: dict[type, list[ThroughOutbox]] = defaultdict(list)
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def install(self, table: Iterable[Check | Subscriber]) -> None:
        """Adds the hooks. Those of one kind run in the order of the table."""
        for hook in table:
            types = get_args(hook.events) or (hook.events,)
            match hook:
                case Check(_, run):
                    _add(self._checks, types, run)
                case Subscriber(_, InTransaction() as writer):
                    self._writers.append((types, writer))
                case Subscriber(_, ThroughOutbox() as queued):
                    _add(self._queued, types, queued)
                    self.job_handlers[queued.name] = queued.handle
                case Subscriber(_, listener):
                    _add(self._listeners, types, listener)

    def run_in_transaction(self, connection: Connection, events: Sequence[object]) -> None:
        """Lets the features write their rows, and then check the result. Raises Refusal or Conflict."""
        for types, handler in self._writers:
            if own := [event for event in events if type(event) in types]:
                handler.write(connection, own)
        for event in events:
            for check in self._checks.get(type(event), ()):
                check(connection, event)

    def jobs_for(self, events: Iterable[GameEvent]) -> list[Job]:
        jobs: dict[tuple[str, str, int], Job] = {}
        for event in events:
            for handler in self._queued.get(type(event), ()):
                if (payload := handler.payload_of(event)) is not None:
                    key = handler.name, event.game.id, event.game.seq + isinstance(event, GameDeleted)
                    jobs.setdefault(key, Job(*key, payload))
        return list(jobs.values())

    def announce(self, event: object) -> None:
        """Calls the subscribers that are not durable."""
        for listener in self._listeners.get(type(event), ()):
            try:
                listener(event)
            except Exception:
                # The change is saved, so its request must still succeed.
                logger.exception("A subscriber to %s failed", type(event).__name__)


def _add(index: dict[type, list[Any]], types: Iterable[Any], handler: object) -> None:
    for each in types:
        index[each].append(handler)
