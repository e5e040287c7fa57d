"""Runs the checks and subscribers of `app/wiring.py`. By these a feature takes part in others' changes."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import product
from types import UnionType
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection

from app.games.model.lifecycle import GameEvent
from app.store.db.writer import Write
from app.store.outbox import Job

from .broadcasts import Broadcast

logger = logging.getLogger(__name__)


class Check(NamedTuple):
    """Runs in the transaction of a change, after its rows are written, and refuses it by raising Refusal."""

    events: type | UnionType
    run: Callable[[Connection, Any], object]


class InTransaction(NamedTuple):
    """Wraps a durable handler that writes a feature's own rows together with the change.

    It is called once with all events of a transaction. Every game waits meanwhile, so it must be quick.
    """

    write: Callable[[Connection, list[Any]], object]
    # A handler of rows that all games share runs last, so that nothing waits for a lock while they are held.
    last: bool = False


class ThroughOutbox(NamedTuple):
    """Wraps a durable handler whose job is stored with the change, and then run until it succeeds."""

    # The name and the payloads are stored with the jobs, so a later release must still understand them.
    name: str
    # This returns the job's payload, or None if the event needs no job. A change gets one job at most.
    payload_of: Callable[[Any], str | None]
    handle: Callable[[Job], Awaitable[None]]


class Subscriber(NamedTuple):
    """Hears events. A plain function is not durable: a crash after the commit loses its call."""

    events: type | UnionType
    handler: Callable[[Any], object] | InTransaction | ThroughOutbox


_Phase = list[tuple[type | UnionType, Check | InTransaction]]


class Hooks:
    def __init__(self) -> None:
        self.job_handlers: dict[str, Callable[[Job], Awaitable[None]]] = {}
        self._in_transaction: _Phase = []
        self._last: _Phase = []
        self._queued: list[tuple[type | UnionType, ThroughOutbox]] = []
        self._listeners: list[tuple[type | UnionType, Callable[[Any], object]]] = []

    def install(self, table: Iterable[Check | Subscriber]) -> None:
        """Adds the hooks. Those that run in the same phase of a change keep the order of the table."""
        for hook in table:
            _require_reachable(hook)
            if isinstance(hook, Check):
                self._in_transaction.append((hook.events, hook))
            elif isinstance(hook.handler, InTransaction):
                phase = self._last if hook.handler.last else self._in_transaction
                phase.append((hook.events, hook.handler))
            elif isinstance(hook.handler, ThroughOutbox):
                self._queued.append((hook.events, hook.handler))
                self.job_handlers[hook.handler.name] = hook.handler.handle
            else:
                self._listeners.append((hook.events, hook.handler))

    def run_in_transaction(
        self, connection: Connection, events: Sequence[object], extras: Iterable[Write] = ()
    ) -> None:
        """Runs the features' writes and checks, and the callers' `extras`. Raises Refusal or Conflict."""
        _run(self._in_transaction, connection, events)
        for extra in extras:
            extra(connection)
        _run(self._last, connection, events)

    def jobs_for(self, events: Iterable[GameEvent]) -> list[Job]:
        jobs: dict[tuple[str, str, int], Job] = {}
        for event, (types, handler) in product(events, self._queued):
            if isinstance(event, types) and (payload := handler.payload_of(event)) is not None:
                key = handler.name, event.game.id, event.seq
                jobs.setdefault(key, Job(*key, payload))
        return list(jobs.values())

    def announce(self, event: object) -> None:
        """Calls the subscribers that are not durable."""
        for types, listener in self._listeners:
            try:
                if isinstance(event, types):
                    listener(event)
            except Exception:
                # The change is saved, so its request must still succeed.
                logger.exception("A subscriber to %s failed", type(event).__name__)


def _run(phase: _Phase, connection: Connection, events: Sequence[object]) -> None:
    for types, hook in phase:
        own = [event for event in events if isinstance(event, types)]
        if isinstance(hook, Check):
            for event in own:
                hook.run(connection, event)
        elif own:
            hook.write(connection, own)


def _require_reachable(hook: Check | Subscriber) -> None:
    """Refuses a hook that would never be called, because only a game's events pass through every phase."""
    in_transaction = isinstance(hook, Check) or isinstance(hook.handler, InTransaction)
    is_queued = isinstance(hook, Subscriber) and isinstance(hook.handler, ThroughOutbox)
    for kind in get_args(hook.events) or [hook.events]:
        assert isinstance(kind, type)
        if not issubclass(kind, GameEvent) and (is_queued or in_transaction == issubclass(kind, Broadcast)):
            raise TypeError(f"{kind.__name__} never reaches a hook of this kind")
